"""Controls that the data asks for: attachments, steps, flattened groups and summaries."""

from types import SimpleNamespace

import pytest

from armybuilder.present.sheet.lines import FoldLine, Mark, Part
from tests.armies import Army
from tests.sources.community import invented
from tests.sources.community.invented import catalogue, entry, group, limit, upgrade, write_set


@pytest.fixture
def captain(app, tmp_path):
    leads = {"id": "leads", "name": "Leads", "scope": "force", "childId": "scout", "max": 1}
    one = [limit("min", 1), limit("max", 1)]
    captain = entry(
        "captain",
        associations=[leads],
        selectionEntries=[upgrade("arrows", 1, step=5)],
        selectionEntryGroups=[
            group("blade", upgrade("axe"), upgrade("sword"), constraints=one, flatten=True)
        ],
    )
    data = catalogue(selectionEntries=[captain, entry("scout")])
    army = invented.Army(write_set(tmp_path, [data]))
    unit, *_ = [army.add(key) for key in ("captain", "scout", "scout")]
    return app.build(SimpleNamespace(roster=army.roster, catalogue=army.data), unit)


def test_a_click_attaches_the_unit_and_another_detaches_it(captain):
    seen = []
    for place in (1, 0, 0):
        captain.rows_of(Part.ATTACHMENT)[place].click()
        seen.append([row.line.name for row in captain.rows_of(Part.ATTACHMENT) if row.line.count])
    assert seen == [["Scout 2"], ["Scout 1"], []]


def test_a_count_moves_by_its_step(captain):
    captain.take("Arrows")
    assert captain.take("Arrows").line.count == 10


def test_a_flattened_group_has_no_heading_but_is_still_one_choice(captain):
    assert not any(isinstance(row.line, FoldLine) for row in captain.rows)
    assert captain.take("Sword").line.mark is Mark.RADIO
    assert [gear.name for gear in captain.unit.gear] == ["Sword"]


def test_an_upgrade_without_a_rule_says_what_it_does(app):
    army = Army()
    row = app.build(army, army.add("Force Commander")).option("Mounted")
    assert "M 12, W 4; gains Cavalry" in row.description
