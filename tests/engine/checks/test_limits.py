"""Each kind of limit under, at and over its bound, on tiny invented armies."""

import pytest

from armybuilder.engine import Breach, Verdict, edits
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


def band(**more):
    return {"forceEntries": [{"id": "band", "name": "Band", **more}]}


def with_scouts(built, count):
    for _ in range(count):
        built.add("scout")
    return built


def with_bows(built, count, path=("bow",)):
    built.edit(edits.set_count, built.add("scout"), path, count)
    return built


def option(army, bound, count):
    bow = upgrade("bow", constraints=[limit(bound, 2)])
    return with_bows(army(entry("scout", selectionEntries=[bow])), count)


def option_group(army, bound, count):
    kit = group("kit", upgrade("bow"), constraints=[limit(bound, 2)])
    built = army(entry("scout", selectionEntryGroups=[{**kit, "defaultSelectionEntryId": "none"}]))
    unit = built.add("scout")
    for _ in range(count):
        built.give(unit, "kit/bow")
    return built


def unit_wide(army, bound, count):
    bow = upgrade("bow", constraints=[limit(bound, 2, "unit", includeChildSelections=True)])
    archer = entry("archer", type="model", selectionEntries=[bow], defaultAmount=4)
    return with_bows(army(entry("scout", selectionEntries=[archer])), count, ("archer", "bow"))


def for_each_model(army, bound, count):
    each = [change("increment", bound, 1, repeats=[counting("model", "parent", value=2)])]
    bow = upgrade("bow", constraints=[limit(bound, 0)], modifiers=each)
    archer = entry("archer", type="model", defaultAmount=5)
    return with_bows(army(entry("scout", selectionEntries=[archer, bow])), count)


def copies(scope):
    def build(army, bound, count):
        built = army(entry("scout", constraints=[limit(bound, 2, scope)]))
        for unit in built.report.units:
            built.edit(edits.remove, unit.id)
        return with_scouts(built, count)

    build.__name__ = f"copies_in_{scope}"
    return build


def slot(army, bound, count):
    line = category("line", constraints=[limit(bound, 2)])
    system = {"categoryEntries": named("line"), **band(categoryLinks=[line])}
    scout = entry("scout", categoryLinks=[category("line", True)])
    return with_scouts(army(scout, system=system), count)


def keyword(army, bound, count):
    rare = {"id": "rare", "name": "Rare", "constraints": [limit(bound, 2, "roster")]}
    scout = entry("scout", categoryLinks=[category("rare")])
    return with_scouts(army(scout, categoryEntries=[rare]), count)


def detachments(army, bound, count):
    wing = {"id": "wing", "name": "Wing", "constraints": [limit(bound, 2, field="forces")]}
    built = army(system=band(forceEntries=[wing]))
    for _ in range(count):
        built.detach("wing")
    return built


def units_of_a_detachment(army, bound, count):
    system = band(constraints=[limit(bound, 2, "self", childId="any")])
    return with_scouts(army(entry("scout"), system=system), count)


def spending(army, bound, count):
    scout = entry("scout", 1, constraints=[limit(bound, 2, "roster", field="pts")])
    return with_scouts(army(scout), count)


def share_of_the_limit(army, bound, count):
    share = limit(bound, 25, "roster", field="limit::pts", percentValue=True)
    return with_scouts(army(entry("scout", 1, constraints=[share]), limit=8), count)


def share_of_what_is_spent(army, bound, count):
    share = limit(bound, 50, "roster", field="pts", percentValue=True)
    built = army(entry("scout", 1, constraints=[share]), entry("guide", 4 - count))
    built.add("guide")
    return with_scouts(built, count)


KINDS = [
    *(option, option_group, unit_wide, for_each_model, copies("force"), copies("roster")),
    *(slot, keyword, detachments, units_of_a_detachment),
    *(spending, share_of_the_limit, share_of_what_is_spent),
]


def broken(built):
    return [(problem.rule, problem.found, problem.allowed) for problem in built.report.problems]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("count", "expected"), [(1, []), (2, []), (3, [(Breach.MAX, 3, 2)])])
def test_a_maximum_of_two(army, kind, count, expected):
    built = kind(army, "max", count)
    assert broken(built) == expected
    assert built.report.verdict is (Verdict.ILLEGAL if expected else Verdict.LEGAL)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("count", "expected"), [(1, [(Breach.MIN, 1, 2)]), (2, []), (3, [])])
def test_a_minimum_of_two(army, kind, count, expected):
    built = kind(army, "min", count)
    assert broken(built) == expected
    assert built.report.verdict is (Verdict.ILLEGAL if expected else Verdict.LEGAL)


@pytest.mark.parametrize(
    "kind", [option, option_group, for_each_model, copies("force"), slot, detachments, spending]
)
def test_a_minimum_holds_for_what_is_absent(army, kind):
    assert broken(kind(army, "min", 0)) == [(Breach.MIN, 0, 2)]


@pytest.mark.parametrize(
    ("count", "expected"), [(1, []), (2, []), (3, [(Breach.COST_LIMIT, 3, 2)])]
)
def test_the_points_limit(army, count, expected):
    assert broken(with_scouts(army(entry("scout", 1), limit=2), count)) == expected


def test_a_limit_under_an_unknown_cost_is_unchecked(army):
    built = army()
    built.edit(edits.set_limit, 500, "gold")
    assert built.report.verdict is Verdict.UNCHECKED
    assert built.messages[0].startswith('Army: its limit of 500 is on "gold", which is not a cost')


@pytest.mark.parametrize(("negative", "expected"), [(False, []), (True, [(Breach.MAX, 0, -1)])])
def test_minus_one_lifts_a_limit_unless_it_may_be_negative(army, negative, expected):
    kit = group("kit", upgrade("bow"), constraints=[limit("max", -1, negative=negative)])
    assert broken(with_scouts(army(entry("scout", selectionEntryGroups=[kit])), 1)) == expected


@pytest.mark.parametrize(("points", "expected"), [(-1, [(Breach.MIN, -1, 0)]), (0, [])])
def test_a_cost_can_fall_below_a_minimum_of_zero(army, points, expected):
    kit = group("kit", upgrade("bow", points), constraints=[limit("min", 0, field="pts")])
    built = with_bows(army(entry("scout", selectionEntryGroups=[kit])), 1, ("kit/bow",))
    assert broken(built) == expected


def test_a_minimum_of_something_hidden_is_not_asked(army):
    bow = upgrade("bow", hidden=True, constraints=[limit("min", 1)])
    assert broken(with_scouts(army(entry("scout", selectionEntries=[bow])), 1)) == []


def test_a_minimum_within_an_option_is_asked_only_once_it_is_taken(army):
    quiver = upgrade("quiver", constraints=[limit("min", 1, "self", childId="any")])
    built = army(entry("scout", selectionEntries=[quiver]))
    unit = built.add("scout")
    built.edit(edits.set_count, unit, ("quiver",), 0)
    assert broken(built) == []
    built.give(unit, "quiver")
    assert broken(built) == [(Breach.MIN, 0, 1)]


@pytest.mark.parametrize(("hidden", "expected"), [(True, []), (False, [(Breach.MAX, 0, -2)])])
def test_an_empty_slot_is_checked_unless_it_is_hidden(army, hidden, expected):
    line = category("line", hidden=hidden, constraints=[limit("max", -2)])
    system = {"categoryEntries": named("line"), **band(categoryLinks=[line])}
    assert broken(army(system=system)) == expected


def test_a_unit_is_required_only_where_it_has_a_slot(army):
    system = {"categoryEntries": named("line", "air"), **band(categoryLinks=[category("line")])}
    plane = entry("plane", categoryLinks=[category("air", True)], constraints=[limit("min", 1)])
    built = army(plane, system=system)
    assert built.messages == []
    built.add("plane")
    assert built.errors == ["Plane: Band has no Air slot; move it to a detachment with one."]


def test_a_required_force_is_missed_at_the_top_of_the_list(army):
    fleet = {"id": "fleet", "name": "Fleet", "constraints": [limit("min", 1, field="forces")]}
    built = army(system={"forceEntries": [*named("band"), fleet]})
    assert broken(built) == [(Breach.MIN, 0, 1)]


def test_each_unit_answers_for_its_own_limit(army):
    built = option(army, "max", 3)
    with_bows(built, 4)
    assert broken(built) == [(Breach.MAX, 3, 2), (Breach.MAX, 4, 2)]
    assert [problem.at for problem in built.report.problems] == [u.id for u in built.report.units]
    assert {problem.path for problem in built.report.problems} == {("bow",)}


def test_links_to_one_entry_share_its_limit(army):
    relic = upgrade("relic", constraints=[limit("max", 1, "roster", includeChildSelections=True)])
    roots = [entry(name, entryLinks=[link(f"{name}-relic", "relic")]) for name in ("scout", "lord")]
    built = army(*roots, sharedSelectionEntries=[relic])
    for name in ("scout", "lord"):
        built.give(built.add(name), f"{name}-relic")
    assert broken(built) == [(Breach.MAX, 2, 1)]


@pytest.mark.parametrize("on", ["unit", "group", "slot"])
@pytest.mark.parametrize("field", ["error", "warning", "info"])
def test_a_message_has_the_severity_that_the_data_gives_it(army, on, field):
    said = {on: {"modifiers": [change("add", field, "{this} is tired", has("scout", 2))]}}
    line = category("line", **said.get("slot", {}))
    kit = group("kit", upgrade("bow"), **said.get("group", {}))
    scout = entry("scout", selectionEntryGroups=[kit], **said.get("unit", {}))
    built = army(scout, system={"categoryEntries": named("line"), **band(categoryLinks=[line])})
    assert with_scouts(built, 1).messages == []
    first = with_scouts(built, 1).report.problems[0]
    name = {"unit": "Scout", "group": "Kit", "slot": "Line"}[on]
    assert (first.severity, first.message.partition(": ")[2]) == (field, f"{name} is tired.")


def test_every_keyword_of_a_unit_is_checked(army):
    rare = {"id": "rare", "name": "Rare", "constraints": [limit("max", 1)]}
    scout = entry("scout", categoryLinks=[category("plain"), category("rare")])
    built = with_scouts(army(scout, categoryEntries=[*named("plain"), rare]), 2)
    assert broken(built) == [(Breach.MAX, 2, 1)]


def test_a_lifted_minimum_asks_for_nothing(army):
    bow = upgrade("bow", constraints=[limit("min", -1, field="pts")], defaultAmount=1)
    assert broken(with_scouts(army(entry("scout", selectionEntries=[bow])), 1)) == []


def test_a_groups_limit_on_points_is_checked(army):
    kit = group("kit", upgrade("bow", 2), constraints=[limit("max", 1, field="pts")])
    built = with_bows(army(entry("scout", selectionEntryGroups=[kit])), 1, ("kit/bow",))
    assert broken(built) == [(Breach.MAX, 2, 1)]
