"""Runs every case of tests/cases/shooting.json. A key that is not understood fails its case."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from armybuilder.odds.calculator.shooting import shoot
from armybuilder.odds.coverage import LoneModel
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.profiles import Armour, FireGroup, Situation, Target, Weapon
from armybuilder.odds.scatter import MarkerShot, Procedure, classic_pinning, landing
from tests.odds.formations import Counts, Grid
from tests.odds.results import figures_of, statuses_of

CASES = json.loads((Path(__file__).parents[1] / "cases" / "shooting.json").read_text("utf-8"))
PROCEDURES = {
    "hh3_direct": Procedure.DIRECT,
    "hh3_indirect": Procedure.INDIRECT,
    "classic": Procedure.CLASSIC,
}


def weapon_of(name, R, FP, RS, AP, D, rules):
    return Weapon(name, None if isinstance(R, str) else R, FP, RS, AP, D, tuple(rules))


def troops_of(T, W, SAV, LD, CL):
    return {"toughness": T, "wounds": W, "save": SAV, "leadership": LD, "cool": CL}


def vehicle_of(AV, HP, facing=None):
    return {"armour": Armour(AV, AV, AV), "wounds": HP}


def target_of(
    name, type, sub_types, models, INV, cover, mitigation=None, statuses=(), rules=(), **profile
):
    target = Target(
        name,
        models=models,
        invulnerable=INV,
        mitigation=mitigation,
        rules=(type, *sub_types, *rules),
        statuses=tuple(statuses),
        **(vehicle_of if type == "Vehicle" else troops_of)(**profile),
    )
    return target, cover


def counts_of(on_target, after_scatter_by_inches):
    farthest = max(map(int, after_scatter_by_inches), default=0)
    after = (after_scatter_by_inches.get(str(inches), 0) for inches in range(1, farthest + 1))
    return {"coverage": Counts((on_target, *after))}


def coverage_of(mode, **details):
    readers = {
        "template": lambda models_under_each_template: {
            "under_templates": tuple(models_under_each_template)
        },
        "counts": counts_of,
        "lone_model": lambda base_mm: {"coverage": LoneModel(base_mm)},
        "grid": lambda gap_in, **rest: {"coverage": Grid(gap=gap_in, **rest)},
    }
    return readers[mode](**details)


def attack_results(
    weapon,
    firers,
    BS,
    stationary,
    firer_statuses,
    range_in,
    line_of_sight,
    flyer_forces_snap_shots,
    target,
    coverage=None,
    unit_points=None,
):
    target, cover = target_of(**target)
    covered = coverage_of(**coverage) if coverage else {}
    situation = Situation(
        range=range_in,
        stationary=stationary,
        in_sight=line_of_sight,
        cover=cover,
        firer_statuses=tuple(firer_statuses),
        strafing_run=not flyer_forces_snap_shots,
    )
    group = FireGroup(weapon_of(**weapon), firers, BS, **covered)
    odds = shoot([group], target, situation, bundled_rulebook(), exact=True)
    assert not odds.not_modelled.weapons
    results, statuses = figures_of(odds), statuses_of(odds)
    if unit_points:
        per_100 = Fraction(100, unit_points)
        results["casualties_per_100_points"] = odds.expected_casualties * per_100
        results["hull_points_per_100_points"] = odds.expected_wounds_lost * per_100
    return results | statuses, statuses


def scatter_results(procedure, marker_in, distance_dice, base_mm, to_hit=None, Ld=None, label=""):
    shot = MarkerShot(PROCEDURES[procedure], marker_in, base_mm, distance_dice, to_hit)
    lands = landing(shot, bundled_rulebook())
    results = {
        "p_no_scatter": lands.distances.get(0, 0),
        "p_aim_point_covered": lands.aim_point_covered,
        "p_model_hit": lands.model_hit,
    }
    if Ld is not None:
        results["p_pinned_given_a_casualty"] = classic_pinning(Ld, bundled_rulebook())
    return results


def exactly(found, expected):
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(exactly, found, expected))
    return not isinstance(found, float) and found == Fraction(expected)


def closely(found, expected):
    found = [float(each) for each in found] if isinstance(expected, list) else float(found)
    return found == pytest.approx(expected, rel=0, abs=1e-6)


def check(row, results, statuses=()):
    assert row.get("expected") or row.get("expected_decimal"), "the case expects nothing"
    listed = set()
    for section, matches in (("expected", exactly), ("expected_decimal", closely)):
        for key, expected in row.get(section, {}).items():
            assert key in results, f"{key} is not a result that this runner knows"
            assert matches(results[key], expected), f"{key}: {results[key]}, not {expected}"
            listed.add(key)
    for key in set(statuses) - listed:
        assert results[key] == 0, f"{key} is not listed, so it should be 0"


def run(case):
    assert case["kind"] in ("attack", "comparison", "scatter")
    for row in case.get("rows") or [case]:
        if case["kind"] == "scatter":
            check(row, scatter_results(**row["input"]))
        else:
            given = {"target": case.get("target"), "unit_points": row.get("unit_points")}
            check(row, *attack_results(**(given | row["input"])))


@pytest.mark.shooting_cases
@pytest.mark.parametrize("case", CASES["cases"], ids=lambda case: case["id"])
def test_case(case):
    run(case)


@pytest.mark.parametrize(
    "expected", [{"p_no_scatter": "1/2"}, {"p_unheard_of": "1/3"}, {}], ids=str
)
def test_the_runner_fails_a_wrong_unknown_or_missing_expectation(expected):
    shot = {"procedure": "classic", "marker_in": 5, "distance_dice": 1, "base_mm": 32}
    with pytest.raises(AssertionError):
        run({"kind": "scatter", "rows": [{"input": shot, "expected": expected}]})
