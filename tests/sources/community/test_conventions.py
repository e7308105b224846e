"""What conventions.toml adds to a game system, on an invented one."""

import zipfile
from io import BytesIO

import pytest

from armybuilder.app.incoming.pasting import draft_of
from armybuilder.catalogue.markup import is_excerpt, summary_of, without_blurb
from armybuilder.engine import Choice, ChoiceGroup, Verdict, edits, walk_controls
from armybuilder.formats.battlescribe.writing import write_rosz
from armybuilder.outputs.text.writing import write_text
from armybuilder.present.editor.army import Summaries, army_rows
from armybuilder.present.editor.choices import more_rows, picks_of
from armybuilder.sources.community.loading import load_community
from tests.sources.community.invented import (
    Army,
    catalogue,
    category,
    change,
    entry,
    group,
    has,
    limit,
    named,
    upgrade,
    write_set,
)

CONVENTIONS = r"""
[[systems]]
system = "system"
primary = "Main"
kinds = ["Main"]
settings = ["setup"]
prime_entries = ["Prime Holder"]
free_defaults = true
roles = ["Leaders", "Troops"]
bookkeeping = 'Prime Holder|Mark-.*'
names = [[' \(default\)$', ""], ['^Mark-(.+)', "{} oath"]]
short = { NW = "Night Watch" }
"""
ONE = [limit("min", 1), limit("max", 1)]


def unless_paired(name, *members, **more):
    gone = [change("set", f"{name}-{bound}", 0, has("pair", scope="parent")) for bound in "ab"]
    bounds = [limit("min", 1, id=f"{name}-a"), limit("max", 1, id=f"{name}-b")]
    return group(name, *members, constraints=bounds, modifiers=gone, **more)


def setting(name, *groups):
    links = [category("setup", True)]
    return upgrade(name, categoryLinks=links, selectionEntryGroups=list(groups))


@pytest.fixture
def army(tmp_path):
    scout = entry(
        "scout",
        type="model",
        constraints=[limit("min", 2, "unit")],
        selectionEntries=[upgrade("pair", 10, constraints=[limit("max", 1)])],
        selectionEntryGroups=[
            unless_paired("left", upgrade("axe", 5), upgrade("bow", name="Bow (default)"))
            | {"defaultSelectionEntryId": "long-gone"},
            unless_paired("right", upgrade("club"), defaultSelectionEntryId="none"),
        ],
    )
    advantages = group("boons", upgrade("swift"), upgrade("sturdy"), constraints=[limit("max", 1)])
    once = [limit("max", 1)]
    patrol = entry(
        "patrol",
        categoryLinks=[category("scouts", True)],
        selectionEntries=[
            scout,
            upgrade("mark", name="Mark-NW", constraints=once),
            upgrade("holder", name="Prime Holder", selectionEntryGroups=[advantages]),
            upgrade("horn", hidden=True, modifiers=[change("set", "hidden", False, has("mark"))]),
        ],
        selectionEntryGroups=[
            group(
                "kit",
                upgrade("rope", constraints=once),
                upgrade("lamp", constraints=once),
                constraints=[limit("min", 2)],
            )
        ],
    )
    region = group("region", upgrade("north"), upgrade("south"), constraints=ONE)
    inner = upgrade("old", selectionEntryGroups=[region])
    roots = [
        patrol,
        setting("creed", group("creeds", upgrade("stoic"), upgrade("bold"), constraints=ONE)),
        setting("heritage", group("lines", inner, constraints=ONE)),
    ]
    slots = [category(each) for each in ("scouts", "setup", "leaders")]
    main = {"id": "main", "name": "Main", "categoryLinks": slots}
    system = {
        "categoryEntries": [
            *named("setup", "leaders"),
            {"id": "scouts", "name": "Troops - Scouts Only"},
        ],
        "forceEntries": [
            {"id": "chart", "name": "Chart", "categoryLinks": slots[1:2], "forceEntries": [main]},
            {"id": "odd", "name": "Odd", "forceEntries": [{**main, "id": "x", "name": "X"}]},
        ],
    }
    (tmp_path / "data").mkdir()
    (tmp_path / "conventions.toml").write_text(CONVENTIONS)
    folder = write_set(tmp_path / "data", [catalogue(selectionEntries=roots)], system)
    army = Army(load_community(folder, tmp_path))
    army.unit = army.add("patrol", army.detach("main"))
    return army


def choice(army, name):
    controls = walk_controls(army.report.sheet(army.unit))
    return next(each for each in controls if isinstance(each, Choice) and each.name == name)


def take(army, name, count=1):
    army.edit(edits.set_count, army.unit, choice(army, name).path, count)


def loadouts(army):
    models = army.report.unit(army.unit).models
    return [(model.count, sorted(item.name for item in model.gear)) for model in models]


def own_gear(army):
    return sorted(item.name for item in army.report.unit(army.unit).gear)


def test_a_unit_arrives_legal_whatever_has_become_of_its_defaults(army):
    assert (loadouts(army), own_gear(army)) == ([(2, ["Bow", "Club"])], ["Lamp", "Rope"])
    assert army.report.verdict is Verdict.LEGAL


def test_an_option_takes_the_place_of_what_it_rules_out_and_gives_it_back(army):
    take(army, "Pair")
    assert (loadouts(army), army.errors) == ([(1, ["Bow", "Club"]), (1, ["Pair"])], [])
    take(army, "Pair", 0)
    assert {tuple(gear) for _, gear in loadouts(army)} == {("Bow", "Club")}
    assert army.errors == []


def test_in_text_too_an_option_takes_the_place_of_what_it_rules_out(army):
    take(army, "Pair", 2)
    text = write_text(army.report)
    assert "0x" not in text
    assert draft_of(text, army.data).report.roster == army.roster


def test_bookkeeping_is_reworded_and_is_no_wargear(army):
    assert choice(army, "Horn").locked == "needs Night Watch oath"
    take(army, "Night Watch oath")
    take(army, "Horn")
    assert own_gear(army) == ["Horn", "Lamp", "Rope"]
    take(army, "Night Watch oath", 0)
    assert (own_gear(army), army.errors) == (["Lamp", "Rope"], [])


def test_files_keep_the_datas_names_and_text_reads_either(army):
    take(army, "Night Watch oath")
    with zipfile.ZipFile(BytesIO(write_rosz(army.report))) as archive:
        assert b'name="Mark-NW"' in archive.read(archive.namelist()[0])
    (stored,) = army.report.stamped().forces[0].forces[0].selections
    assert "Mark-NW" in [child.name for child in stored.children]
    text = write_text(army.report)
    assert "Night Watch oath" in text
    for each in (text, text.replace("Night Watch oath", "Mark-NW")):
        assert draft_of(each, army.data).report.roster == army.roster


def test_a_prime_advantage_is_taken_and_given_up_in_one_step(army):
    before = army.roster
    (control,) = (c for c in army.report.sheet(army.unit) if getattr(c, "prime", False))
    assert isinstance(control, ChoiceGroup)
    take(army, "Swift")
    take(army, "Sturdy")
    assert army.report.unit(army.unit).prime == "Sturdy"
    text = write_text(army.report)
    assert "Prime Holder" not in text
    assert draft_of(text, army.data).report.roster == army.roster
    take(army, "Sturdy", 0)
    assert army.roster == before


def test_roles_come_in_order_and_apart_from_their_restrictions(army):
    slots = army.report.forces[1].slots
    assert [(slot.role, slot.restriction) for slot in slots] == [
        ("Leaders", ""),
        ("Troops", "takes only Scouts"),
    ]
    assert army.report.points_by_role == {"Troops": 0}


def test_army_wide_choices_are_in_the_header_and_not_the_army_pane(army):
    picks = [(pick.caption, pick.text) for pick in picks_of(army.report)]
    assert picks == [("Creed", "Bold"), ("More choices", "Heritage")]
    assert [(row.text, row.detail) for row in more_rows(army.report)] == [("Heritage", "Old")]
    assert army_rows(army.report, Summaries(), False)[0].text == "Main"


def test_a_chart_of_an_unknown_sort_is_unchecked_rather_than_illegal(army):
    army.roster = edits.empty_roster(army.data, "Odd")
    army.force = army.edit(edits.add_force, "odd", None, "rangers")
    army.add("patrol", army.detach("x"))
    assert army.report.verdict is Verdict.UNCHECKED


def test_a_summary_goes_past_a_lead_in_and_is_not_said_twice():
    text, blurb = without_blurb('"It is sly."\n\nIt gains the following:\n\n- Stealth.')
    assert (blurb, summary_of(text)) == ("It is sly.", "It gains the following: Stealth.")
    assert is_excerpt(summary_of(text), text)
    assert not is_excerpt(blurb, text)
