"""Unknown fields, repeating groups, deep nesting and limits that count nothing."""

import pytest

from armybuilder.engine import Verdict, edits
from armybuilder.sources.community.loading import lint_community, load_community
from tests.sources.community.invented import (
    Army,
    as_json,
    as_xml,
    catalogue,
    change,
    counting,
    entry,
    group,
    has,
    limit,
    link,
    upgrade,
    write_set,
)


def band(*children, **more):
    return {"forceEntries": [{"id": "band", "name": "Band", "forceEntries": [*children], **more}]}


def corrected(folder, errata, *roots, system=None):
    write_set(folder, [catalogue(selectionEntries=list(roots))], system)
    (folder / "errata.toml").write_text(f'[[errata]]\nid = "ours"\nsystem = "system"\n{errata}')
    return Army(load_community(folder, folder))


@pytest.mark.parametrize(
    "written",
    [
        {"modifiers": [change("set", "morale", 1)]},
        {"constraints": [limit("max", 0, field="morale")]},
        {"constraints": [limit("max", 0, field="limit::morale")]},
        {"modifiers": [change("set", "pts", 1, has("scout", field="morale"))]},
    ],
)
def test_an_unknown_field_is_unchecked_and_linted(army, tmp_path, written):
    built = army(entry("scout", 10, **written))
    built.add("scout")
    assert built.report.verdict is Verdict.UNCHECKED
    assert "morale" in built.messages[0]
    assert any("not understood" in line and "morale" in line for line in lint_community(tmp_path))


def test_a_change_to_a_deleted_constraint_does_nothing(army):
    built = army(entry("scout", modifiers=[change("set", "0a1b-2c3d-4e5f-6a7b", 1)]))
    built.add("scout")
    assert built.messages == []


def local(type, value=1):
    scouts = [has("scout", type="instanceOf", scope="self")]
    return {**has("any", value, type), "conditions": scouts}


@pytest.mark.parametrize(
    ("groups", "with_none", "with_three"),
    [
        ({"localConditionGroups": [{**local("atLeast"), "repeats": 1}]}, 0, 300),
        ({"localConditionGroups": [{**local("atLeast"), "repeats": 2}]}, 0, 600),
        ({"localConditionGroups": [{**local("atLeast", 3), "repeats": 1}]}, 0, 100),
        ({"localConditionGroups": [{**local("lessThan"), "repeats": 1}]}, 100, 0),
        ({"localConditionGroups": [{**local("always"), "repeats": 1}]}, 0, 300),
        ({"localConditionGroups": [local("always")]}, 100, 100),
        ({"localConditionGroups": [local("atLeast")]}, 0, 100),
        (
            {"conditionGroups": [{"localConditionGroups": [{**local("always"), "repeats": 1}]}]},
            0,
            300,
        ),
        ({"conditionGroups": [{"type": "or", "conditions": [has("scout")], "repeats": 1}]}, 0, 300),
        (
            {"conditionGroups": [{"type": "add", "conditions": [has("scout")], "repeats": 1}]},
            0,
            300,
        ),
        (
            {
                "conditionGroups": [
                    {"type": "count", "conditions": [has("scout")] * 2, "repeats": 1}
                ]
            },
            0,
            200,
        ),
        (
            {"conditionGroups": [{"conditions": [has("scout")], "repeats": [counting("scout")]}]},
            0,
            300,
        ),
    ],
)
def test_a_condition_group_may_repeat_its_modifier(army, groups, with_none, with_three):
    built = army(
        entry("lord", modifiers=[change("increment", "pts", 100, **groups)]), entry("scout")
    )
    built.add("lord")
    assert built.report.points == with_none
    for _ in range(3):
        built.add("scout")
    assert (built.report.points, built.messages) == (with_three, [])


@pytest.mark.parametrize("types", [("and", "or"), ("not",), ("count",), ("add",), ("greater",)])
def test_conditions_that_nest_200_levels_are_run(army, types):
    inner = {"conditions": [has("scout")]}
    for level in range(100):
        type = types[level % len(types)]
        beside = {"and": [has("any")], "or": [has("nothing")]}.get(type, [])
        inner = {"conditionGroups": [{"type": type, **inner}]}
        inner["conditionGroups"][0].setdefault("conditions", beside)
    modifiers = [
        {**change("increment", "pts", 5), **inner},
        {**change("set", "hidden", True), **inner},
    ]
    built = army(entry("scout", 10, modifiers=modifiers))
    built.add("scout")
    assert (built.report.points, len(built.errors)) == (15, 1)


def test_groups_that_nest_200_levels_are_checked(army, tmp_path):
    inner = group("inner", upgrade("bow", 1), constraints=[limit("min", 1)])
    for level in range(99):
        inner = {"id": f"g{level}", "name": "Gear", "selectionEntryGroups": [inner]}
    built = army(entry("scout", 10, selectionEntryGroups=[inner]))
    unit = built.add("scout")
    assert (built.report.points, built.messages, lint_community(tmp_path)) == (11, [], [])
    assert built.report.sheet(unit)


def squad(**more):
    flag = upgrade("flag", constraints=[limit("max", 1, "unit", **more)])
    return entry(
        "squad", selectionEntries=[entry("trooper", type="model", selectionEntries=[flag])]
    )


@pytest.mark.parametrize("write", [as_json, as_xml])
@pytest.mark.parametrize("deep", [False, True])
def test_lint_names_a_limit_that_can_never_count(tmp_path, write, deep):
    banner = upgrade("banner", constraints=[limit("max", 1, "unit")])
    guard = entry("guard", selectionEntryGroups=[group("kit", banner)])
    data = catalogue(
        sharedSelectionEntries=[squad(includeChildSelections=deep), guard],
        entryLinks=[link("a", "squad"), link("b", "guard")],
    )
    found = lint_community(write_set(tmp_path, [data], write=write))
    assert ['"Flag" in Squad can never count' in line for line in found] == [True] * (not deep)


@pytest.mark.parametrize(("flags", "errors"), [(0, 0), (1, 0), (2, 1)])
def test_one_erratum_mends_every_limit_that_counts_nothing(tmp_path, flags, errors):
    errata = 'every = "uncounted limit"\nrule = "R"\ntighten = [{ includeChildSelections = true }]'
    built = corrected(tmp_path, errata, squad())
    unit = built.add("squad")
    built.edit(edits.set_count, unit, ("trooper",), 3)
    built.edit(edits.set_count, unit, ("trooper", "flag"), flags)
    assert len(built.errors) == errors


def test_one_erratum_holds_for_every_detachment_but_no_chart(tmp_path):
    errata = 'every = "detachment"\nrule = "Fill it"\n'
    errata += 'constraints = [{ type = "min", value = 1, scope = "self", childId = "any" }]'
    built = corrected(tmp_path, errata, entry("scout"), system=band({"id": "wing", "name": "Wing"}))
    wing = built.detach("wing")
    assert [error.partition(" (")[0] for error in built.errors] == ["Wing: Fill it"]
    built.add("scout", wing)
    assert built.errors == []


def test_an_erratum_leaves_out_the_modifiers_that_it_replaces(tmp_path):
    dearer = [change("increment", "pts", 1, repeats=[counting(tag)]) for tag in ("scout", "unit")]
    errata = 'entry = "scout"\nrule = "R"\nwithout = ["scout"]'
    built = corrected(tmp_path, errata, entry("scout", 10, modifiers=dearer))
    built.add("scout")
    assert built.report.points == 11
