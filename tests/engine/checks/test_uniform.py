"""Every model of a unit makes the same choice."""

import pytest

from armybuilder.engine import Breach
from tests.sources.community.invented import entry, group, limit, upgrade

ERRATA = """
[[errata]]
id = "same"
system = "system"
entry = "gunners"
rule = "Every team has the same gun"
uniform = { among = "team", of = "guns", message = "{found}" }
"""


@pytest.fixture
def armed(army_under, tmp_path):
    """Makes a unit with one team for each string of guns."""

    def make(*teams):
        (tmp_path / "errata.toml").write_text(ERRATA)
        guns = group("guns", *map(upgrade, ("cannon", "laser", "mortar")))
        guns["constraints"] = [limit("max", 1)]
        team = entry("team", type="model", selectionEntryGroups=[guns])
        built = army_under("", entry("gunners", selectionEntries=[team]))
        unit = built.add("gunners")
        for held in teams:
            stack = built.give(unit, "team")
            for gun in held.split():
                built.give(stack, f"guns/{gun}")
        return built

    return make


@pytest.mark.parametrize(
    ("teams", "said", "odd"),
    [
        (["cannon", "mortar"], "1 has a cannon and 1 a mortar", "mortar"),
        (["cannon", "mortar", "mortar"], "2 have a mortar and 1 a cannon", "cannon"),
        (["laser", "cannon", "mortar"], "1 has a laser, 1 a cannon and 1 a mortar", "mortar"),
    ],
)
def test_the_commonest_choice_comes_first_and_the_rarest_is_pointed_at(armed, teams, said, odd):
    (problem,) = armed(*teams).report.problems
    assert problem.message.startswith(f"Gunners: {said} (")
    assert (problem.found, problem.allowed) == (len(set(teams)), 1)
    assert problem.path == ("team", f"guns/{odd}")


def test_teams_with_the_same_two_guns_break_only_the_limit_on_guns(armed):
    built = armed("cannon mortar", "mortar cannon")
    assert [problem.rule for problem in built.report.problems] == [Breach.MAX]
