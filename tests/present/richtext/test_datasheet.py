import pytest

from armybuilder.present.richtext import datasheet
from armybuilder.present.richtext.links import Target
from armybuilder.present.units import played
from tests.formats.bridge.shapes import militia
from tests.lists import bundled
from tests.present.reading import links, words
from tests.present.skirmish import band, issued, model, profile, rule
from tests.sources.community.invented import entry


def gear(unit, name):
    army = militia()
    return army.choice(army.add(unit), name).gear


@pytest.mark.parametrize(
    ("least", "most", "said"),
    [
        (0, None, ""),
        (2, None, "at least 2"),
        (0, 3, "up to 3"),
        (2, 3, "2 to 3"),
        (3, 3, "exactly 3"),
    ],
)
def test_a_span_in_words(least, most, said):
    assert datasheet.span(least, most) == said


def test_an_item_is_summed_up_by_its_own_rule():
    vox = gear("Levy Troop", "Militia vox")
    assert words(datasheet.gear_details(vox, bundled().glossary)) == vox.rules[0].summary


def test_an_upgrade_shows_the_weapon_that_it_is_named_after():
    details = datasheet.gear_details(gear("Levy Troop", "Frag grenades"), bundled().glossary)
    assert words(details) == 'R 6 FP 1 RS 3 AP 6 D 1 Blast (3") · Assault'


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["Fast", "Loud", "Tall"], "Fast: It helps. Loud: It helps. Tall: It helps."),
        (["Fast", "Loud", "Tall", "Wide"], "Fast, Loud, Tall, Wide"),
        (["Fast", "Kit"], "It helps. Fast"),
    ],
)
def test_an_item_s_rules_are_summed_up_if_they_are_few_and_else_named(tmp_path, names, said):
    kit = issued("kit", rules=[*map(rule, names)])
    army = band(tmp_path, entry("band", selectionEntries=[kit]))
    (item,) = army.report.unit(army.unit).gear
    assert words(datasheet.gear_details(item, army.data.glossary)) == said


@pytest.mark.parametrize(
    ("unit", "name", "target", "to"),
    [
        ("Levy Troop", "Militia carbine", Target.WEAPON, "Militia carbine"),
        ("Levy Troop", "Militia vox", Target.RULE, "Militia vox"),
        ("Rhino", "Pintle Mounted multi-melta", Target.WEAPON, "Multi-melta"),
    ],
)
def test_an_item_leads_to_its_weapon_or_its_rule(unit, name, target, to):
    html = datasheet.gear_link(gear(unit, name), bundled().glossary)
    (link,) = links(html)
    assert (words(html), link.target) == (name, target) and to.lower() in link.name.lower()


def test_a_type_that_the_heading_gives_is_not_a_column_too(tmp_path):
    stats = profile("Ogre", "Unit", M="6", W="4", Type="Infantry", Base="Round")
    army = band(tmp_path, model("ogre", profiles=[stats], rules=[rule("Infantry Type")]))
    assert words(datasheet.stat_lines(army.report.unit(army.unit).models)) == "M W Base 6 4 Round"


def test_a_mounted_weapon_shows_its_profile_and_once_taken_its_mount():
    army = militia()
    tank = army.add("Militia Gorgon Transporter")
    option = army.choice(tank, "Four Sponson Mounted heavy bolters")
    details = datasheet.gear_details(option.gear, army.catalogue.glossary)
    assert words(details).startswith("R 36 FP 3 RS 5 AP 4 D 1 ")
    entries = [words(datasheet.weapon_entry(each)) for each in played(army.unit(tank)).weapons]
    assert "2 × Twin heavy stubber Pintle R 36 FP 6 RS 4 AP 6 D 1 Auto" in entries
