"""An offer's price is what the unit costs once it is legal."""

import pytest

from armybuilder.app.data.game_data import bundled_data
from armybuilder.engine import edits, evaluate
from tests.sources.community.invented import (
    Army,
    catalogue,
    change,
    counting,
    entry,
    group,
    limit,
    upgrade,
    write_set,
)


def offered(folder, unit):
    army = Army(write_set(folder, [catalogue(selectionEntries=[unit])]))
    (offer,) = army.report.unit_offers(army.force)
    army.add(offer.key)
    return offer.price, army.report.points


def gunners(**more):
    return entry("gunner", 10, "model", constraints=[limit("min", 3)], **more)


@pytest.mark.parametrize(("name", "price"), [("Fire Support Troop", 80), ("Infantry Troop", 90)])
def test_a_bundled_unit_includes_the_cheapest_weapons_that_it_must_take(name, price):
    data = bundled_data()
    report = evaluate(edits.add_primary(edits.new_roster(data, ""), data), data)
    offers = report.unit_offers(report.forces[-1].id)
    assert [offer.price for offer in offers if offer.name == name] == [price]


def test_a_choice_without_a_default_is_made_cheaply_among_what_may_be_taken(tmp_path):
    guns = [upgrade("cannon", 20), upgrade("relic", 1, hidden=True), upgrade("stubber", 5)]
    choice = group("gun", *guns, constraints=[limit("min", 1)], defaultSelectionEntryId="none")
    unit = entry("team", selectionEntries=[gunners(selectionEntryGroups=[choice])])
    assert offered(tmp_path, unit) == (45, 30)


def test_a_minimum_that_counts_the_units_own_models_is_included(tmp_path):
    each = [change("increment", "min", 1, repeats=[counting("gunner", "unit")])]
    guns = group("gun", upgrade("cannon", 15), constraints=[limit("min", 0)], modifiers=each)
    unit = entry("team", selectionEntries=[gunners()], selectionEntryGroups=[guns])
    assert offered(tmp_path, unit) == (75, 75)


def test_a_price_that_counts_the_units_own_models_is_included(tmp_path):
    each = [change("increment", "pts", 2, repeats=[counting("gunner", "self")])]
    assert offered(tmp_path, entry("team", selectionEntries=[gunners()], modifiers=each)) == (
        36,
        36,
    )
