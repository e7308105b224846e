"""A list is one army, with each force where it belongs."""

from dataclasses import replace

import pytest

from armybuilder.engine import Breach, Verdict, edits
from armybuilder.sources.community.loading import load_community
from tests.armies import Army
from tests.sources.community import invented


@pytest.fixture
def militia():
    army = Army()
    army.add("Command Troop")
    assert army.errors == []
    return army


def test_a_list_without_forces_is_illegal(militia):
    militia.roster = replace(militia.roster, forces=())
    assert militia.errors == ["Army: it has no detachments; start a new list."]


def test_two_armies_are_illegal(militia):
    militia.edit(edits.duplicate, militia.roster.forces[0].id)
    assert militia.errors == [
        "Army: the list holds 2 armies, each with a Primary Detachment; keep one."
    ]


def test_detachments_without_their_army_are_illegal(militia):
    militia.roster = replace(militia.roster, forces=militia.roster.forces[0].forces)
    assert any("Primary Detachment: it lies outside the army's chart" in e for e in militia.errors)


@pytest.mark.parametrize(
    ("tops", "errors"),
    [
        (["band"], []),
        (["raid"], ["Army: it has no detachments; add one."]),
        (["band", "allies"], []),
        (
            ["allies"],
            ["Army: it has no army of its own with a Primary Detachment; start a new list."],
        ),
        (
            ["band", "raid"],
            ["Army: the list holds 2 armies, each with a Primary Detachment; keep one."],
        ),
        (["band", "band"], ["Army: only 1 may be taken in the army, but there are 2; remove 1."]),
    ],
)
def test_a_list_has_one_of_the_charts_that_stand_for_an_army(tmp_path, tops, errors):
    band, *others = invented.named("band", "raid", "allies")
    band["constraints"] = [invented.limit("max", 1, "roster", field="forces")]
    others[0]["forceEntries"] = invented.named("wing")
    invented.write_set(tmp_path, [invented.catalogue()], {"forceEntries": [band, *others]})
    conventions = '[[systems]]\nsystem = "system"\narmies = ["band", "raid"]'
    (tmp_path / "conventions.toml").write_text(conventions)
    built = invented.Army(load_community(tmp_path, tmp_path))
    built.edit(edits.remove, built.force)
    for key in tops:
        built.edit(edits.add_force, key, None, "rangers")
    assert built.errors == errors


def test_an_army_that_the_data_has_lost_is_unchecked(militia):
    militia.roster = replace(militia.roster, forces=(replace(militia.roster.forces[0], key="x"),))
    assert militia.report.verdict is Verdict.UNCHECKED


def test_a_detachment_cannot_hold_another(militia):
    militia.edit(edits.add_force, "tactical-support", militia.primary)
    assert any("Tactical Support: it lies outside the army's chart" in e for e in militia.errors)


CHARTS = {
    "forceEntries": [
        {"id": "band", "name": "Band", "forceEntries": invented.named("wing")},
        {"id": "fleet", "name": "Fleet", "forceEntries": invented.named("convoy")},
    ]
}


@pytest.mark.parametrize(
    ("key", "errors"),
    [
        ("wing", []),
        ("fleet", ["Fleet: it cannot be part of Band; remove it."]),
        (
            "convoy",
            ["Convoy: it lies outside Fleet; move its units to a detachment there, and remove it."],
        ),
    ],
)
def test_a_chart_holds_only_its_own_detachments(army, key, errors):
    built = army(system=CHARTS)
    built.detach(key)
    assert built.errors == errors
    for problem in built.report.problems:
        assert edits.suggest_fix(built.report, problem).label == f"Remove {key.title()}"


def test_an_allys_own_chart_decides_what_it_may_hold(tmp_path):
    def chart(*held):
        return [{"id": "band", "name": "Band", "forceEntries": invented.named(*held)}]

    factions = [invented.catalogue(forceEntries=chart("wing"))]
    factions.append(invented.catalogue("wardens", forceEntries=chart("watch")))
    built = invented.Army(invented.write_set(tmp_path, factions, {"forceEntries": []}))
    built.edit(edits.add_force, "watch", built.force, "wardens")
    assert built.messages == []


def with_charts(army_under, tops, *charts):
    conventions = 'armies = ["band", "raid"]\nkinds = ["Allied"]'
    built = army_under(conventions, system={"forceEntries": list(charts)})
    built.edit(edits.remove, built.force)
    for key in tops:
        built.force = built.edit(edits.add_force, key, None, "rangers")
    return built


@pytest.mark.parametrize(
    ("key", "verdict", "said"),
    [
        ("fleet", "unchecked", "Fleet may not be a whole army by itself, so check that by hand"),
        (
            "allied",
            "illegal",
            "it has no army of its own with a Primary Detachment; start a new list",
        ),
    ],
)
def test_a_chart_of_no_known_kind_may_be_a_new_sort_of_army(army_under, key, verdict, said):
    band, chart = invented.named("band", key)
    built = with_charts(army_under, [key], band, {**chart, "forceEntries": invented.named("wing")})
    built.detach("wing")
    (problem,) = built.report.problems
    assert (built.report.verdict, problem.message) == (verdict, f"Army: {said}.")
    assert problem.rule is Breach.STRUCTURE


@pytest.mark.parametrize(
    ("hidden", "said"),
    [(False, "needs at least 1 Wing, but has 0; add 1"), (True, "it has no detachments; add one")],
)
def test_an_empty_army_is_one_problem(army_under, hidden, said):
    required = [invented.limit("min", 1, field="forces")]
    wing = {"id": "wing", "name": "Wing", "hidden": hidden, "constraints": required}
    built = with_charts(army_under, ["band"], {"id": "band", "forceEntries": [wing]})
    assert built.errors == [f"Army: {said}."]


@pytest.mark.parametrize(("most", "tops"), [(2, "band band"), (-1, "band band"), (1, "band raid")])
def test_a_limit_that_allows_a_second_army_does_not_make_it_legal(army_under, most, tops):
    own = [invented.limit("max", most, "roster", field="forces")]
    charts = [{**chart, "constraints": own} for chart in invented.named("band", "raid")]
    (problem,) = with_charts(army_under, tops.split(), *charts).report.problems
    assert (problem.rule, problem.message) == (
        Breach.STRUCTURE,
        "Army: the list holds 2 armies, each with a Primary Detachment; keep one.",
    )


def test_a_detachment_that_no_chart_offers_directly_is_sent_to_the_armys(army):
    wing = {"id": "wing", "name": "Wing", "forceEntries": invented.named("flight")}
    built = army(system={"forceEntries": [{"id": "band", "name": "Band", "forceEntries": [wing]}]})
    built.detach("flight")
    assert built.errors == [
        "Flight: it lies outside the army's chart; "
        "move its units to a detachment there, and remove it."
    ]
