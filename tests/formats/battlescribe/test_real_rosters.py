"""Lists that players exported from BattleScribe and New Recruit, on the data of their day."""

import json
from collections import Counter

import pytest

from armybuilder.engine import Verdict
from armybuilder.files.errors import InputError
from armybuilder.formats.battlescribe.elements import roster_element
from armybuilder.formats.battlescribe.matching import cost_differences
from armybuilder.formats.battlescribe.reading import parse_roster
from armybuilder.formats.battlescribe.writing import write_rosz
from armybuilder.sources.community.loading import load_community
from tests.formats.battlescribe.rosters import opened
from tests.outside import SHARED, shared_path

EXPECTED = json.loads(shared_path("rosters/expected.json").read_bytes()) if SHARED else {}
EXPORTS = [name for name in EXPECTED if not name.endswith(".txt")]
# As section 11 of the format's description lists them, each with a word of its error.
ILLEGAL = {
    "flesh-eater-courts-2500": "Regiment",
    "kruleboyz-1930": "Battle Tactic",
    "night-lords-937": "Master of the Legion",
    "custodes-435": "Battle Size",
}


def selections_in(element):
    for child in (*element.children("forces"), *element.children("selections")):
        yield tuple(child.text(key) for key in ("entryId", "entryGroupId", "number"))
        yield from selections_in(child)


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_recomputes_and_survives_our_own(name):
    expected, path = EXPECTED[name], shared_path(f"rosters/{name}")
    data = path.read_bytes()
    if "stored-list" in expected.get("note", ""):
        with pytest.raises(InputError, match="use Export"):
            parse_roster(data)
        return
    file, catalogue = parse_roster(data), load_community(shared_path(expected["data"]))
    report = opened(data, catalogue)
    ours = write_rosz(report)
    again = opened(ours, catalogue)
    assert (again.roster, again.costs) == (report.roster, report.costs)
    assert report.units
    if not file.has_counts:
        assert "cannot be recomputed" in expected["note"]
        return
    totals = {cost.strip(): total for cost, total in expected["costs"].items()}
    assert {cost: report.costs[cost] for cost in totals} == totals
    assert cost_differences(file, report) == cost_differences(parse_roster(ours), again) == ()
    messages = [problem.message for problem in report.problems]
    assert report.verdict is (Verdict.ILLEGAL if path.stem in ILLEGAL else Verdict.LEGAL), messages
    assert ILLEGAL.get(path.stem, "") in " ".join(messages)
    if expected["ids_resolved"] == 1:
        assert Counter(selections_in(roster_element(ours))) == Counter(
            selections_in(roster_element(data))
        )
