"""The editor's rows for the shapes that only community data has."""

import pytest

from armybuilder.engine import edits
from armybuilder.present.editor import header, offers
from armybuilder.present.editor.army import Summaries, army_rows
from armybuilder.present.editor.homes import slot_rows
from armybuilder.present.editor.pages import detachment_page, ledger_page
from tests.present.reading import anything, told
from tests.present.skirmish import band
from tests.sources.community.invented import catalogue, category, entry, named


@pytest.fixture
def army(tmp_path):
    """Its one force has room for any number of Core units."""
    core = [category("core", primary=True)]
    forces = [
        {"id": "band", "name": "Band", "categoryLinks": [category("core")]},
        {"id": "ambush", "name": "Ambush", "hidden": True},
    ]
    return band(
        tmp_path,
        entry("scout", 10, categoryLinks=core),
        entry("spy", 15, categoryLinks=core, hidden=True),
        system={"categoryEntries": named("core"), "forceEntries": forces},
        others=[catalogue("orcs"), catalogue("armoury", library=True)],
    )


def test_a_role_without_a_limit_has_no_tally(army):
    report, force = army.report, army.report.force(army.force)
    rows = army_rows(report, Summaries(), takes_allies=False)
    assert told(rows) == ["Band | 10", "Scout | 10", "Add Core", "Add a detachment"]
    assert (rows[1].role, rows[1].tally, rows[1].marks, rows[1].icon) == ("Core", "", (), "")
    assert told(detachment_page(report, force).rows) == ["Slots", "Core | Scout | 1"]
    assert told(offers.unit_rows(report, force, report.unit_offers(force.id)))[0] == "Core"
    assert told(ledger_page(report).rows) == ["Nothing in this list unlocks a detachment yet."]


@pytest.mark.parametrize(
    ("hidden", "units", "forces"),
    [(False, ["Scout"], ["Band"]), (True, ["Scout", "Spy"], ["Band", "Ambush"])],
)
def test_what_the_data_hides_is_offered_only_on_request(army, hidden, units, forces):
    report, force = army.report, army.report.force(army.force)
    assert [row.text for row in slot_rows(report, force, force.slots[0], hidden)] == units
    assert [row.text for row in offers.ally_rows(report, "orcs", hidden)] == forces
    title, *rows = offers.detachment_rows(report, list(report.top_offers("orcs")), anything, hidden)
    assert (title.text, [row.text for row in rows]) == ("Detachments", forces)


def test_any_playable_faction_may_be_an_ally(army):
    assert [(row.text, row.value) for row in offers.faction_rows(army.report, anything)] == [
        ("Factions", None),
        ("Orcs", "orcs"),
        ("Rangers", "rangers"),
    ]
    assert told(offers.faction_rows(army.report, lambda name: name == "Orcs"))[1:] == ["Orcs"]


def test_an_ally_s_force_is_named_with_its_faction(army):
    ally = army.edit(edits.add_force, "band", None, "orcs")
    report = army.report
    assert "Band | Orcs | 0" in told(army_rows(report, Summaries(), takes_allies=False))
    assert header.grounds_of(report).factions == "Rangers, with Orcs"
    assert told(offers.unit_rows(report, report.force(ally), [])) == [
        "Units of Orcs. Select another detachment for its units."
    ]
