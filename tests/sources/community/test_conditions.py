from dataclasses import replace
from decimal import Decimal

import pytest

from armybuilder.engine import edits
from armybuilder.roster.tree import change_selection
from tests.sources.community.invented import (
    category,
    change,
    counting,
    entry,
    group,
    has,
    limit,
    link,
    named,
    upgrade,
)

YES, NO = has("bow"), has("axe")
BOWS, SCOUTS = has("bow", 0), has("scout", 0)  # There are 6 and 2.


def of(type, *conditions, **more):
    return {"type": type, "conditions": list(conditions), **more}


def sum_of(type, *conditions):
    """Holds if the first number given equals the fold of bows and scouts."""
    return of("equal", *conditions, conditionGroups=[of(type, BOWS, SCOUTS)])


@pytest.mark.parametrize(
    ("written", "holds"),
    [
        (of("not", YES, NO), True),
        (of("not", YES), False),
        (of("or"), False),
        (of("or", NO, {"type": "always"}), True),
        (of("and", YES, {"type": "never"}), False),
        (of("count", YES, NO), True),
        (of("count", YES, NO, min=2), False),
        (of("count", YES, YES, NO, max=1), False),
        (of("greater", BOWS, SCOUTS), True),
        (of("lessOrEqual", BOWS, SCOUTS), False),
        (of("notEqual", BOWS, BOWS), False),
        (sum_of("add", has("any")), True),
        (sum_of("subtract", has("any")), False),
        (sum_of("max", BOWS), True),
        (sum_of("min", SCOUTS), True),
        (sum_of("modulo", NO), True),
        (of("divide", BOWS, NO), False),
        (of("and", has("axe", 0, scope="self")), False),
        (of("and", has("bow", 75, "equalTo", percentValue=True)), True),
        (of("and", has("any", 500, "equalTo", field="limit::pts")), True),
        (of("and", has("scout", 1, "equalTo", scope="unit-self")), True),
        (of("and", has("scout", type="instanceOf", scope="unit")), False),
        (of("and", has("bow", 3, "equalTo", scope="scout")), True),
        (of("and", has("bow", 6, "equalTo", scope="ancestor")), True),
        (of("and", has("rangers", type="instanceOf", scope="primary-catalogue")), True),
        (of("and", has("scout", type="instanceOf", scope="force")), False),
    ],
)
def test_condition_groups(army, written, holds):
    bow = upgrade("bow", constraints=[limit("min", 3)])
    renaming = change("set", "name", "Held", conditionGroups=[written])
    built = army(entry("scout", selectionEntries=[bow], modifiers=[renaming]), limit=500)
    built.add("scout")
    built.add("scout")
    assert (built.report.units[0].name == "Held") is holds


def test_the_third_copy_costs_more(army):
    earlier = [has("scout", type="instanceOf", scope="self"), {"type": "before"}]
    copies = {**has("any", 2), "conditions": earlier, "repeats": 1}
    dearer = change("increment", "pts", 5, localConditionGroups=[copies])
    built = army(entry("scout", 10, modifiers=[dearer]), entry("guide", 1))
    for key in ("guide", "scout", "scout"):
        built.add(key)
    assert [offer.price for offer in built.report.unit_offers(built.force)] == [1, 15]
    built.add("scout")
    assert [unit.points for unit in built.report.units] == [1, 10, 10, 15]


@pytest.mark.parametrize(
    ("type", "points"),
    [
        ("multiply", 80),
        ("exponent", 80),
        ("divide", Decimal("1.25")),
        ("modulo", 0),
        ("power", 10**8),
        ("triangular", 22),
        ("floor", 10),
        ("ceil", 2),
        ("cumulative-add", 14),
        ("cumulative-multiply", 140),
    ],
)
def test_arithmetic_applied_three_times(army, type, points):
    thrice = [counting("scout", value=1, repeats=3)]
    built = army(entry("scout", 10, modifiers=[change(type, "pts", 2, repeats=thrice)]))
    built.add("scout")
    assert built.report.points == points


@pytest.mark.parametrize(
    ("modifiers", "name"),
    [
        ([change("increment", "name", 2)], "D8+3"),
        ([change("increment", "name", 2, position=-1)], "D6+3"),
        ([change("replace", "name", "3", arg="6"), change("prepend", "name", 2, join="")], "2D3+1"),
        ([change("append", "name", "x", skipIfPresent="D6")], "D6+1"),
        ([change("append", "name", "units"), change("set", "name", "+100")], "+100 units"),
        ([change("set", "annotation", "Legends")], "D6+1 (Legends)"),
    ],
)
def test_changes_to_text(army, modifiers, name):
    built = army(entry("scout", name="D6+1", modifiers=modifiers))
    built.add("scout")
    assert built.report.units[0].name == name


def regiment(army):
    leads = change("set-primary", "category", "leader", has("leader", type="lessThan"))
    hero = entry("hero", categoryLinks=[category("heroes", True)], modifiers=[leads])
    band = {"id": "band", "name": "Band", "categoryLinks": [category("leader"), category("heroes")]}
    built = army(
        hero, system={"categoryEntries": named("leader", "heroes"), "forceEntries": [band]}
    )
    built.add("hero")
    built.add("hero")
    return built


def test_the_first_hero_leads_and_stays_leader(army):
    assert [unit.role for unit in regiment(army).report.units] == ["Leader", "Heroes"]


def test_the_hero_that_a_file_recorded_as_leader_leads(army):
    built = regiment(army)
    second = built.report.units[1].id
    built.roster = change_selection(built.roster, second, lambda s: [replace(s, primary="leader")])
    assert [unit.role for unit in built.report.units] == ["Heroes", "Leader"]


def test_a_group_sends_its_effect_once_to_the_profiles_it_names(army):
    def stats(kind):
        cells = [{"name": "S", "typeId": "s", "$text": 4}, {"name": "AP", "$text": "-"}]
        return {"id": kind, "name": kind, "typeName": kind, "characteristics": cells}

    boost = change("increment", "s", 1, scope="unit", affects="entries.recursive.profiles.Melee")
    relics = group("relics", upgrade("ring"), upgrade("belt"), modifiers=[boost])
    axe = upgrade("axe", profiles=[stats("Melee"), stats("Thrown")], defaultAmount=1)
    built = army(entry("scout", selectionEntries=[axe], selectionEntryGroups=[relics]))
    unit = built.add("scout")
    built.give(unit, "relics/ring")
    built.give(unit, "relics/belt")
    profiles = [each for weapon in built.report.unit(unit).weapons for each in weapon.profiles]
    assert [profile.stats[0].value for profile in profiles] == ["5", "4"]


def test_automatic_limits_add_and_remove_for_the_player(army):
    bounds = [limit("exactly", 0, id="twin", automatic=True)]
    twin = upgrade("oath", 5, constraints=bounds, modifiers=[change("set", "twin", 1, has("vow"))])
    built = army(entry("scout", selectionEntries=[twin]), upgrade("vow"))
    built.add("scout")
    vow = built.add("vow")
    assert (built.report.points, built.messages) == (5, [])
    built.edit(edits.remove, vow)
    assert (built.report.points, built.messages) == (0, [])


def test_forces_and_their_slots_have_costs(army):
    five = [{"typeId": "pts", "value": 5}]
    slot = category("line", costs=five, modifiers=[change("increment", "pts", 2)])
    band = {"id": "band", "name": "Band", "costs": five, "categoryLinks": [slot]}
    assert (
        army(system={"categoryEntries": named("line"), "forceEntries": [band]}).report.points == 12
    )


def test_a_default_that_names_a_link_elsewhere_means_its_entry(army):
    def arms(n):
        links = [link(f"axe{n}", "axe"), link(f"bow{n}", "bow")]
        return group(
            f"arms{n}",
            entryLinks=links,
            defaultSelectionEntryId="bow1",
            constraints=[limit("min", 1)],
        )

    units = [entry(f"scout{n}", selectionEntryGroups=[arms(n)]) for n in (1, 2)]
    built = army(*units, sharedSelectionEntries=[upgrade("axe"), upgrade("bow")])
    assert [child.key for child in built.node(built.add("scout2")).children] == ["arms2/bow2"]
