"""The community's Heresy data as an independent check of our datasheets."""

from functools import cache

import pytest

from armybuilder.engine import Verdict, edits, evaluate
from armybuilder.formats.battlescribe.writing import write_rosz
from armybuilder.formats.bridge.lists import convert
from armybuilder.roster.tree import all_selections
from armybuilder.sources.community.loading import load_community
from tests.formats.battlescribe.rosters import opened
from tests.formats.bridge.comparing import Comparison
from tests.formats.bridge.data_faults import AUGUST, CANNOT_CROSS, DIFFERENCES, NOVEMBER
from tests.formats.bridge.shapes import converted, militia, shape
from tests.lists import CASES, EXPECTED, case_report
from tests.outside import shared_path
from tests.raw_edits import add_option


@cache
def community(name):
    return load_community(shared_path(f"catalogues/{name}"))


def crosses_and_returns(ours, theirs):
    there, losses = converted(ours.roster, ours.catalogue, theirs)
    reopened = opened(write_rosz(evaluate(there, theirs)), theirs)
    assert (losses, reopened.points) == ((), ours.points)
    assert reopened.verdict is Verdict.LEGAL, [problem.message for problem in reopened.problems]
    back, losses = converted(reopened.roster, theirs, ours.catalogue)
    assert (losses, shape(back)) == ((), shape(ours.roster))


@pytest.mark.parametrize("data", [NOVEMBER, AUGUST])
@pytest.mark.parametrize("case", [name for name in CASES if EXPECTED[name]["legal"]])
def test_a_legal_list_crosses_exports_and_returns(case, data):
    ours, theirs = case_report(case), community(data)
    if case in CANNOT_CROSS[data]:
        assert "no counterpart" in convert(ours.roster, ours.catalogue, theirs).losses[0]
    else:
        crosses_and_returns(ours, theirs)


def test_every_list_can_cross_to_one_set_or_the_other():
    assert not CANNOT_CROSS[NOVEMBER] & CANNOT_CROSS[AUGUST]


def test_zone_mortalis_has_a_chart_of_its_own():
    army = militia("Warrior Elite", mode="Zone Mortalis")
    army.add("Command Troop")
    crosses_and_returns(army.report, community(AUGUST))


def test_a_whole_army_of_stray_automata_has_a_chart_of_its_own():
    army = militia(mode="Cohorts Vagus", limit=1000)
    army.take(army.add("Thanatar Siege Maniple"), "Battlefield Orphans")
    roster, losses = converted(army.roster, army.catalogue, community(AUGUST))
    there = evaluate(roster, community(AUGUST))
    assert (there.points, there.verdict) == (army.report.points, Verdict.LEGAL)
    assert losses == ("Cohorts Vagus : Itinerant Cohorts has no Allegiance, so that is left out.",)


@pytest.mark.parametrize("data", [NOVEMBER, AUGUST])
def test_every_unit_as_the_community_starts_it_comes_over_whole(data):
    army, theirs = militia("Unending Horde", "Voidbourne"), community(data)
    roster = convert(army.roster, army.catalogue, theirs).roster
    primary = roster.forces[0].forces[0].id
    ours = {offer.name for offer in army.report.unit_offers(army.primary)}
    offers = [o for o in evaluate(roster, theirs).unit_offers(primary) if o.name in ours]
    assert len(offers) > 30
    for offer in offers:
        with_unit = edits.add_unit(roster, theirs, primary, offer.key)
        assert convert(with_unit, theirs, army.catalogue).losses == (), offer.name


def test_a_paragon_chosen_there_is_the_favoured_model_here():
    army, theirs = militia(), community(AUGUST)
    army.take(army.add("Discipline Master Cadre"), "Paragon of Battle")
    there = evaluate(convert(army.roster, army.catalogue, theirs).roster, theirs)
    unit = there.tree.by_id[there.units[-1].id]
    options = {option.entry.name: key for key, option in unit.entry.options.items()}
    roster = add_option(there.roster, theirs, unit.id, options["Paragon Mounted Discipline Master"])
    back, losses = converted(roster, theirs, army.catalogue)
    favoured = [stack.name for stack in all_selections(back) if stack.favoured]
    assert (favoured, losses) == (["Mounted Discipline Master"], ())


def test_a_mixed_fire_support_troop_is_still_caught_there():
    ours, theirs = case_report("bad-mixed-heavy-weapons"), community(NOVEMBER)
    there = evaluate(convert(ours.roster, ours.catalogue, theirs).roster, theirs)
    assert there.verdict is Verdict.ILLEGAL


@pytest.mark.parametrize("data", [NOVEMBER, AUGUST])
def test_every_price_and_profile_agrees_but_for_known_faults(data):
    comparison = Comparison(community(data))
    known = [difference for found in DIFFERENCES[data].values() for difference in found]
    assert sorted(comparison.differences) == sorted(known)
    least = {"units": 100, "prices": 2000, "models": 80, "weapons": 150}
    assert all(comparison.counts[kind] > count for kind, count in least.items())
