"""A mixed list through every format, with its data, with other data and with none."""

import json
import os
from dataclasses import replace

import pytest
from pypdf import PdfReader

from armybuilder import api
from armybuilder.app.batch.checking import check_list
from armybuilder.app.converting import to_community, to_datasheets
from armybuilder.app.data.game_data import data_sets, load_data
from armybuilder.app.document import Document
from armybuilder.app.opening import open_list
from armybuilder.engine import evaluate
from armybuilder.files.folders import bundled_folder, user_folder
from armybuilder.outputs.pdf.options import Layout
from armybuilder.present.basis import basis_of
from armybuilder.roster.model import JOINS, Attachment, SlotNote
from armybuilder.roster.tree import change_force, find_selection, with_attachments
from armybuilder.storage.journal import Journal
from tests.sources.linking.legions import (
    MILITIA,
    ally,
    legion_army,
    militia_army,
    write_legions,
)


@pytest.fixture(params=["militia first", "legion first"])
def mixed(request, data):
    if request.param == "militia first":
        army = militia_army()
        ally(army, "Grey Otters", "Tactical Squad")
    else:
        army = legion_army(data)
        ally(army, MILITIA, "Infantry Troop")
    army.choose("Provenance", ["Warrior Elite"])
    return army


def exported(army, path):
    army.export(path)
    return path


def uninstall():
    for each in data_sets().installed():
        data_sets().remove(each)


def install_newer(folder, **how):
    for file in write_legions(folder, **how).iterdir():
        os.utime(file, (4e9, 4e9))
    return data_sets().add(folder).data_set


@pytest.mark.parametrize("ending", [".army", ".txt"])
def test_it_reads_back_the_same(mixed, tmp_path, ending):
    report = open_list(exported(mixed, tmp_path / f"list{ending}")).report
    assert (report.roster, report.verdict) == (mixed.evaluate().roster, "legal")


def test_the_file_names_both_sets_and_keeps_the_installed_one(mixed, tmp_path):
    path = exported(mixed, tmp_path / "list.army")
    saved = json.loads(path.read_bytes())
    names = {each["name"] for each in (saved["data"], *saved["other_data"])}
    assert names == {MILITIA, "Horus Heresy 3rd Edition"}
    assert data_sets().files_using(data_sets().installed()[0]) == [path]


def test_a_roster_holds_the_communitys_militia_which_move_back_without_loss(mixed, tmp_path):
    there = open_list(exported(mixed, tmp_path / "list.rosz")).report
    assert (there.points, there.verdict, len(there.sources)) == (190, "legal", 1)
    back = to_datasheets(there)
    assert (back.losses, back.report.roster) == ((), mixed.evaluate().roster)


@pytest.mark.parametrize("layout", Layout)
def test_it_prints_in_every_layout(mixed, tmp_path, layout):
    mixed.export(tmp_path / "list.pdf", layout.name)
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "list.pdf").pages)
    assert "tactical squad" in text.casefold() and "infantry troop" in text.casefold()


def test_it_is_recovered_on_both_sets(mixed):
    report = mixed.evaluate()
    journal = Journal()
    Document(report.roster, report.catalogue, journal).rescue()
    journal.close()
    after = Journal()
    recovered = Document.recovered(after.claim_orphans()[0], after)
    assert (recovered.roster, recovered.report.verdict) == (report.roster, "legal")


@pytest.mark.parametrize("ending", [".army", ".txt", ".rosz"])
def test_it_is_checked_on_data_that_is_given(mixed, tmp_path, ending):
    path = exported(mixed, tmp_path / f"list{ending}")
    uninstall()
    result = check_list(path, load_data(write_legions(tmp_path / "dearer", 105)))
    assert (result.verdict, result.points) == ("legal", 195)


@pytest.mark.parametrize("ending", [".army", ".txt", ".rosz"])
def test_check_takes_the_newest_set_that_has_the_faction(mixed, tmp_path, ending):
    path = exported(mixed, tmp_path / f"list{ending}")
    install_newer(tmp_path / "lacking", squad_points=110, without=["fourth"])
    assert check_list(path).points == 190
    install_newer(tmp_path / "dearer", squad_points=105)
    result = check_list(path)
    assert result.points == 195 and any("190" in note for note in result.notes)


def test_the_window_stays_on_the_saved_set_and_is_told_of_the_newer(mixed, tmp_path):
    path = exported(mixed, tmp_path / "list.army")
    newer = install_newer(tmp_path / "dearer", squad_points=105)
    assert (open_list(path).report.points, open_list(path).newer_data) == (190, newer)


@pytest.mark.parametrize("ending", [".army", ".rosz"])
def test_without_its_allys_data_it_is_unchecked_and_keeps_everything(data, tmp_path, ending):
    army = militia_army()
    ally(army, "Grey Otters", "Tactical Squad")
    path = exported(army, tmp_path / f"list{ending}")
    uninstall()
    report = open_list(path).report
    assert (report.verdict, report.points, report.limit) == ("unchecked", 190, 1000)
    assert 'need the data for "Horus Heresy 3rd Edition"' in check_list(path).notes[-1]
    again = exported(api.read_list(path), tmp_path / "again.army")
    data_sets().add(tmp_path / "legions")
    whole = api.read_list(again)
    assert (whole.evaluate().verdict, whole.as_text()) == ("legal", army.as_text())


def test_a_militia_roster_needs_no_data(data, tmp_path):
    army = militia_army(Provenance=["Warrior Elite"])
    path = exported(army, tmp_path / "list.rosz")
    uninstall()
    opened = open_list(path)
    assert (opened.roster, opened.notes, opened.claimed) == (army.evaluate().roster, (), 90)


def test_conversion_carries_slot_notes_and_leaders_or_says_that_it_cannot(data):
    army = militia_army()
    ally(army, "Grey Otters", "Chaplain")
    report = army.evaluate()
    troop, chaplain = report.units
    notes = (SlotNote("role:troops", note="Hold"), SlotNote("role:armour", note="Lost"))
    roster = change_force(report.roster, troop.force_id, lambda f: [replace(f, slot_notes=notes)])
    roster = with_attachments(roster, chaplain.id, (Attachment(JOINS, troop.id),))
    there, losses, changes, _ = to_community(evaluate(roster, report.catalogue))
    assert losses == ('The note "Lost" is left out.',)
    assert there.roster.forces[0].forces[0].slot_notes == (SlotNote("troops", note="Hold"),)
    assert find_selection(there.roster, chaplain.id).attachments[0].to == there.units[0].id
    assert changes[0].startswith("Infantry Troop does not have")


def test_a_verdict_names_each_set_with_its_date(mixed):
    line = basis_of(mixed.evaluate()).line
    assert "Imperialis Militia 1.1 of 30 Oct 2025" in line and "Heresy 3rd Edition of " in line


def test_a_verdict_names_the_house_rules_that_bear_on_it():
    (folder := user_folder("datasheets")).mkdir(parents=True)
    for unit in ("infantry-troop", "levy-troop"):
        (source,) = bundled_folder("datasheets").rglob(f"{unit}.toml")
        (folder / source.name).write_text(source.read_text("utf-8") + "\n# Ours\n", "utf-8")
    (folder / "extra.toml").write_text("", "utf-8")
    note = basis_of(militia_army().evaluate()).house_rule_note
    assert note == "House rules: extra.toml and Infantry Troop"
