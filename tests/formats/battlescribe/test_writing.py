import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from armybuilder.engine import edits, evaluate
from armybuilder.files.errors import InputError
from armybuilder.formats.battlescribe.writing import write_ros, write_rosz
from tests.formats.battlescribe.rosters import (
    WATCH,
    as_json,
    chosen,
    guard,
    host,
    opened,
    pikemen,
    points,
    roster,
)
from tests.formats.bridge.shapes import militia


def exported(written, catalogue):
    return etree.fromstring(write_ros(opened(as_json(written), catalogue)))


def named(root, name):
    return root.find(f".//{{*}}selection[@name='{name}']")


def tags(element):
    return [etree.QName(child).localname for child in element]


@pytest.mark.parametrize("write", [write_ros, write_rosz])
def test_a_list_survives_export_and_gives_the_same_bytes(skirmish, write):
    report = opened(as_json(WATCH), skirmish)
    again = opened(write(report), skirmish)
    assert again.roster == report.roster
    assert write(again) == write(report)


def test_ids_name_the_links_on_the_way_but_not_one_that_holds_the_child(skirmish):
    root = exported(WATCH, skirmish)
    assert named(root, "Bow").get("entryId") == "to-guard::to-arms::to-bow::bow"
    assert named(root, "Bow").get("entryGroupId") == "to-guard::to-arms::arms-list"
    assert named(root, "Banner").get("entryId") == "to-banner::banner"
    assert named(root, "Banner").get("entryGroupId") is None
    ids = [element.get("id") for element in root.iter("{*}force", "{*}selection", "{*}category")]
    assert len(set(ids)) == len(ids)


def test_other_tools_find_totals_profiles_rules_and_categories(skirmish):
    root = exported(WATCH, skirmish)
    assert etree.QName(root).namespace == "http://www.battlescribe.net/schema/rosterSchema"
    assert (root.get("gameSystemRevision"), root.find("{*}costs/*").get("value")) == ("7", "131")
    bow, unit = named(root, "Bow"), named(root, "Pike Guard")
    assert (bow.get("number"), bow.find("{*}costs/*").get("value")) == ("8", "20")
    assert bow.findtext(".//{*}characteristic[@name='Reach']") == '24"'
    assert unit.findtext("{*}rules/*[@page='4']/{*}description") == "Hold **fast**."
    assert unit.find("{*}categories/*[@primary='true']").get("name") == "Foot"


def test_notes_come_back_and_children_follow_the_schema(skirmish):
    slot = {"entryId": "foot", "customName": "Left", "customNotes": "Hold the ford"}
    unit = guard(pikemen(1), customName="Old Hands", customNotes="Two\nlines")
    wing = host(entryId="wing", name="Wing")
    force = host(unit, customName="Van", customNotes="First", categories=[slot], forces=[wing])
    written = roster(forces=[force], customNotes="For Sunday", costLimits=points(99))
    root = exported(written, skirmish)
    assert tags(root) == ["costs", "costLimits", "forces", "customNotes"]
    assert tags(root.find("{*}forces/*")) == ["customNotes", "selections", "categories", "forces"]
    order = ["customNotes", "rules", "selections", "costs", "categories"]
    assert tags(named(root, "Pike Guard")) == order
    again = opened(etree.tostring(root), skirmish).roster
    assert again == opened(as_json(written), skirmish).roster
    (force,) = again.forces
    assert (again.note, force.custom_name, force.note) == ("For Sunday", "Van", "First")
    assert (force.slot_notes[0].note, force.selections[0].note) == ("Hold the ford", "Two\nlines")


def test_an_association_is_written_at_both_ends(skirmish):
    root = exported(WATCH, skirmish)
    reeve, unit = named(root, "Reeve"), named(root, "Pike Guard")
    assert reeve.find("{*}associations/*").attrib == {
        "to": unit.get("id"),
        "associationId": "leads",
    }
    assert unit.find("{*}incomingAssociations/*").get("from") == reeve.get("id")


def test_what_the_data_lacks_is_written_again(skirmish):
    drum = chosen("Drum", "a::drum", 2, chosen("Skin", "a::skin", 4), entryGroupId="a::band")
    strangers = host(chosen("Ogre", "ogre", costs=points(90)), entryId="x::y", catalogueId="z")
    strangers["catalogueName"] = "Ogres"
    root = exported(roster(forces=[host(guard(pikemen(2, drum))), strangers]), skirmish)
    assert [named(root, "Drum").get(key) for key in ("entryId", "entryGroupId", "number")] == [
        "a::drum",
        "a::band",
        "2",
    ]
    assert named(root, "Skin").get("entryId") == "a::skin"
    assert root.find(".//{*}force[@catalogueId='z']").get("entryId") == "x::y"
    assert named(root, "Ogre").find("{*}costs/*").get("value") == "90"


@given(st.text(st.sampled_from("<>&\"'/\\]! \té€😀a="), min_size=1))
def test_the_players_words_stay_words(skirmish, words):
    list_ = opened(as_json(WATCH), skirmish).roster
    unit = list_.forces[0].selections[0].id
    list_ = edits.set_note(edits.set_custom_name(list_, unit, words), unit, words)
    list_ = edits.set_name(list_, words)
    assert opened(write_rosz(evaluate(list_, skirmish)), skirmish).roster == list_


def test_characters_that_xml_forbids_are_replaced(skirmish):
    list_ = edits.set_name(opened(as_json(WATCH), skirmish).roster, "../a\x0bb\x00c\ud800")
    data = write_rosz(evaluate(list_, skirmish))
    assert opened(data, skirmish).roster.name == "../a b\ufffdc\ufffd"
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == ["a b c.ros"]


def test_a_list_on_our_datasheets_must_be_converted_first():
    with pytest.raises(InputError, match="convert"):
        write_ros(militia().report)
