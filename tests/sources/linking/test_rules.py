"""The rules of alliance, whichever side the army's own faction comes from."""

from dataclasses import replace

import pytest

from armybuilder import api
from armybuilder.app.data.allies import faction_groups, ways_to_join
from armybuilder.app.data.list_data import for_allies
from armybuilder.engine import edits, evaluate
from armybuilder.sources.linking.joining import fitted
from tests.sources.linking.legions import IDS, MILITIA, ally, errors, legion_army, militia_army

LORDS = "Lord of War Detachment"
BANEBLADE = "Militia Baneblade Super-Heavy Battle Tank"


@pytest.mark.parametrize(("limit", "over"), [(561, False), (559, False), (558, True)])
def test_all_allies_together_have_half_the_limit_rounded_up(data, limit, over):
    army = militia_army(limit)
    ally(army, "Grey Otters", "Chaplain", "Tactical Squad")
    ally(army, "Red Herons", "Tactical Squad")
    share = army.evaluate().allied_share
    assert (army.evaluate().points, share.used, share.allowed) == (370, 280, (limit + 1) // 2)
    assert ["allies cost 280 points" in error for error in errors(army)] == [True] * over


def test_militia_allies_share_that_half_but_a_lord_of_war_does_not(data):
    army = legion_army(data, 2000)
    ally(army, MILITIA, "Command Troop")
    ally(army, MILITIA, "Infantry Troop", detachment="Tactical Support")
    ally(army, MILITIA, BANEBLADE, detachment=LORDS)
    ally(army, "Red Herons", "Chaplain")
    assert (army.evaluate().allied_share.used, errors(army)) == (70 + 90 + 80, [])


@pytest.mark.parametrize(("limit", "legal"), [(1001, True), (1000, False)])
@pytest.mark.parametrize("own", ["militia", "legion"])
def test_a_lord_of_war_of_any_faction_has_a_quarter_rounded_up(data, own, limit, legal):
    army = militia_army(limit) if own == "militia" else legion_army(data, limit)
    ally(army, "Red Herons", "Great Tank", detachment=LORDS)
    assert (not errors(army)) is legal


def test_both_sources_share_one_quarter_and_one_lord_of_war_detachment(data):
    army = militia_army(3000)
    army.add_unit(BANEBLADE, army.add_detachment(LORDS))
    ally(army, "Red Herons", "Great Tank", detachment=LORDS)
    said = " ".join(errors(army))
    assert "cost 751 points" in said and "only 1, but this has 2" in said


def test_each_sides_officers_unlock_only_their_own_detachments(data):
    army = militia_army()
    army.add_unit("Command Troop")
    allies = ally(army, "Grey Otters", "Tactical Squad")
    ally(army, "Grey Otters", "Tactical Squad", detachment="Shock Assault")
    assert "none is unlocked" in errors(army)[0]
    army.add_unit("Chaplain", allies)
    assert errors(army) == []

    army = legion_army(data)
    army.add_unit("Chaplain")
    ally(army, MILITIA, "Infantry Troop")
    ally(army, MILITIA, "Infantry Troop", detachment="Tactical Support")
    assert "its officers unlock 0" in errors(army)[0]


def test_a_detachment_cannot_spend_the_unlock_of_another_factions_chart(data):
    army = legion_army(data)
    army.add_unit("Chaplain")
    report = army.evaluate()
    chart, new = report.roster.forces[0], edits.next_id(report.roster)
    roster = edits.add_force(
        report.roster, report.catalogue, f"{chart.key}-shock", chart.id, "ninth"
    )
    roster = edits.add_unit(roster, report.catalogue, new, "squad")
    (problem,) = evaluate(roster, report.catalogue).problems
    assert "another faction's detachments" in problem.message


def test_militia_allies_are_offered_no_apex_and_no_primary(data):
    army = legion_army(data)
    ally(army, MILITIA)
    allied = army.evaluate().detachments[-1]
    offers = [o for o in army.evaluate().detachment_offers if o.parent_id == allied.parent_id]
    assert {offer.kind for offer in offers} == {"Allied", "Auxiliary", "Special Auxiliary", "Free"}


@pytest.mark.parametrize("own", ["militia", "legion"])
def test_no_ally_is_of_the_primarys_faction(data, own):
    army = militia_army() if own == "militia" else legion_army(data)
    ally(army, *((MILITIA, "Infantry Troop") if own == "militia" else ("Grey Otters", "Chaplain")))
    (error,) = errors(army)
    assert "another faction than the Primary" in error


def test_the_militia_cannot_join_themselves_for_a_second_set_of_provenances(data):
    report = militia_army(3000).evaluate()
    linked = for_allies(report.catalogue)
    roster = fitted(report.roster, linked)
    roster = edits.add_force(roster, linked, "allies", None, "imperialis-militia")
    assert "another faction than the Primary" in evaluate(roster, linked).problems[0].message


def test_a_force_for_listing_a_collection_is_no_way_round_the_limits(data):
    army = militia_army()
    ally(army, "Grey Otters", "Chaplain", detachment="Collection")
    (error,) = errors(army)
    assert "no part of an army" in error


def test_two_allied_detachments_may_match_each_other(data):
    army = militia_army()
    ally(army, "Grey Otters", "Chaplain")
    ally(army, "Grey Otters", "Chaplain")
    assert (len(army.evaluate().roster.forces), errors(army)) == (3, [])


@pytest.mark.parametrize(("faction", "unit"), [("Grey Otters", "Heretic"), ("Daemons", "Chaplain")])
@pytest.mark.parametrize("side", ["Loyalist", "Traitor"])
def test_one_allegiance_covers_the_allies(data, faction, unit, side):
    army = militia_army(side=side)
    ally(army, faction, unit)
    assert len(errors(army)) == (side == "Loyalist")


def test_militia_allies_take_the_armys_allegiance_and_their_own_provenance(data):
    army = legion_army(data)
    ally(army, MILITIA, "Infantry Troop")
    army.choose("Provenance", ["Warrior Elite"])
    legion, militia = (unit.models[-1] for unit in army.evaluate().units)
    assert militia.stats["LD"] == "7" and "Loyalist" in [rule.name for rule in militia.rules]
    assert (legion.rules, errors(army)) == ((), [])


def test_a_provenance_does_not_reach_the_allies(data):
    army = militia_army(Provenance=["Debased Rabble"], side="Traitor")
    ally(army, "Grey Otters", "Tactical Squad")
    assert army.evaluate().units[-1].models[0].rules == ()


def test_a_cohorts_vagus_army_may_add_allies_within_its_limit(data):
    army = api.new_list("Strays", 1500, {"Allegiance": ["Loyalist"], "Mode": ["Cohorts Vagus"]})
    army.add_unit("Vorax Attack Maniple")
    alone = errors(army)
    ally(army, "Grey Otters", "Chaplain")
    assert errors(army) == alone


def test_the_militias_mode_holds_for_their_allies(data):
    army = militia_army(2000, Mode=["Zone Mortalis"])
    ally(army, "Red Herons", "Great Tank", detachment=LORDS)
    (error,) = errors(army)
    assert error.startswith("Great Tank: it is not available")


def test_a_household_takes_no_allied_detachment(data):
    report = legion_army(data).evaluate()
    chart = replace(report.roster.forces[0], key=next(iter(IDS.no_allies)), forces=())
    roster = replace(report.roster, forces=(chart,))
    allied, lords = ways_to_join(roster, report.catalogue, "imperialis-militia")
    assert ("Household" in allied.barred, lords.barred) == (True, "")


def test_an_allys_frame_goes_with_its_last_detachment(data):
    army = militia_army()
    army.remove(ally(army, "Grey Otters", "Chaplain"))
    assert (len(army.evaluate().roster.forces), army.evaluate().stamped().other_data) == (1, ())


def test_factions_are_grouped_in_order_with_our_militia_and_no_assets(data):
    linked = for_allies(militia_army().evaluate().catalogue)
    groups = [(group.heading, [f.id for f in group.factions]) for group in faction_groups(linked)]
    assert groups[:2] == [
        ("Imperial Army", ["imperialis-militia"]),
        ("Legiones Astartes", ["fourth", "ninth"]),
    ]
    assert [faction.name for faction in faction_groups(linked)[2].factions] == ["Daemons"]


def test_core_rules_are_ours_and_a_legions_are_its_own(data):
    glossary = legion_army(data).evaluate().catalogue.glossary
    (pinned,), (fury,) = glossary.find_rules("Pinned"), glossary.find_rules("Marsh Fury")
    assert (pinned.rule.id, fury.rule.id) == ("pinned", "fury")
    assert glossary.find_rules("Hit Test") and glossary.rule("their-pinned")
