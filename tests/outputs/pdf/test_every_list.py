"""Whole printouts read back. ARMYBUILDER_SOAK tries every option on every list."""

import json

import pytest

from armybuilder.app.data.game_data import load_data
from armybuilder.app.opening import open_list
from armybuilder.outputs.pdf.options import Layout
from tests.lists import CASES, case_report
from tests.outputs.pdf.checks import SOAK, check_printout, options_for
from tests.outside import SHARED, shared_path

COMMUNITY_ROSTERS = [
    "hh3/dark-angels-747.rosz",
    "hh3/daemons-2998.rosz",
    "hh2/imperialis-militia-1451.rosz",
    "wh40k-10e/ultramarines-810.rosz",
    "aos4/kruleboyz-1930.rosz",
    "kill-team/death-guard-209.ros",
]
if SOAK and SHARED:
    _known = json.loads((SHARED / "rosters/expected.json").read_text("utf-8"))
    COMMUNITY_ROSTERS = [name for name in _known if name.endswith((".ros", ".rosz"))]


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("name", CASES)
def test_a_militia_list_prints_whole_and_in_bounds(name, layout):
    report = case_report(name)
    for options in options_for(layout, list(CASES).index(name)):
        assert check_printout(report, options).warnings == ()


@pytest.mark.parametrize("name", COMMUNITY_ROSTERS)
def test_a_community_roster_prints_whole_and_in_bounds(name):
    data = json.loads(shared_path("rosters/expected.json").read_text("utf-8"))[name]["data"]
    report = open_list(shared_path(f"rosters/{name}"), load_data(shared_path(data))).report
    assert report.units
    for layout in Layout:
        for options in options_for(layout, COMMUNITY_ROSTERS.index(name)):
            check_printout(report, options)
