"""Runs every case of tests/cases/melee.json. A key that is not understood fails its case."""

import json
from fractions import Fraction
from itertools import zip_longest
from pathlib import Path

import pytest

from armybuilder.odds.calculator.charge import charge
from armybuilder.odds.calculator.combat import fight
from armybuilder.odds.calculator.line import UNHURT
from armybuilder.odds.calculator.strike import Attackers, strike
from armybuilder.odds.dice import NEVER
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.orders import ready
from armybuilder.odds.profiles import Armour, MeleeWeapon, Side, Target
from tests.odds.results import figures_of, statuses_of

CASES = json.loads((Path(__file__).parents[1] / "cases" / "melee.json").read_text("utf-8"))
RULEBOOK = bundled_rulebook()
FIELDS = {
    "models": "models",
    "M": "movement",
    "WS": "weapon_skill",
    "S": "strength",
    "T": "toughness",
    "W": "wounds",
    "HP": "wounds",
    "I": "initiative",
    "A": "attacks",
    "LD": "leadership",
    "CL": "cool",
    "WP": "willpower",
    "SAV": "save",
    "INV": "invulnerable",
    "mitigation": "mitigation",
}
NO_EFFECT_IN_MELEE = ("BS", "IN", "Front", "Side", "cover", "facing")


def weapon_of(name, IM, AM, SM, AP, D, rules=(), traits=()):
    return MeleeWeapon(name, str(IM), str(AM), str(SM), AP, D, tuple(rules))


def unit_of(
    name, type="Infantry", sub_types=(), rules=(), traits=(), statuses=(), weapon=None, **profile
):
    rear = profile.pop("Rear", None) or profile.pop("AV", None)
    values = {FIELDS[key]: v for key, v in profile.items() if key not in NO_EFFECT_IN_MELEE}
    if values.get("movement", 1) in (None, "-"):
        values["movement"] = 0
    return Target(
        name,
        armour=rear and Armour(99, 99, rear),
        rules=(type, *sub_types, *rules),
        traits=tuple(traits),
        statuses=tuple(statuses),
        melee_weapons=(weapon_of(**weapon),) if weapon else (),
        **values,
    )


def side_of(charged=False, disordered=False, engaged=None, **unit):
    return Side(unit_of(**unit), charged, disordered, engaged)


def steps_of(side, enemy):
    attackers = Attackers(side, enemy, RULEBOOK)
    (strikers,), facts = attackers.strikers, attackers.facts(UNHURT, UNHURT)
    salvo = strikers.salvo(1, attackers.enemy, facts, Fraction(1))
    return {
        "combat_initiative": strikers.initiative,
        "attacks_each": strikers.attacks_each(facts.outnumbered),
        "strength": strikers.strength,
        "to_hit": salvo.rolls.to_hit,
        "to_wound": salvo.hit.to_wound,
    }


def strike_results(attacker, target, armed):
    enemy = side_of(**target).unit
    side = armed(side_of(**attacker), enemy)
    odds = strike(side, enemy, RULEBOOK, exact=True)
    return figures_of(odds) | statuses_of(odds), steps_of(side, enemy)


def combat_results(first, second, armed):
    first, second = side_of(**first), side_of(**second)
    first, second = armed(first, second.unit), armed(second, first.unit)
    combat = fight(first, second, RULEBOOK, exact=True)
    results = {"p_tie": combat.tie}
    for name, own, other in (
        ("first", combat.first, combat.second),
        ("second", combat.second, combat.first),
    ):
        results |= {f"{name}_expected_{stage}": mean for stage, mean in own.inflicts.items()}
        results |= {
            f"{name}_expected_kills": other.expected_casualties,
            f"{name}_expected_wounds_lost": other.expected_wounds_lost,
            f"p_{name}_wins": own.wins,
            f"p_{name}_wiped_out": own.wiped_out,
            f"p_{name}_routed": own.routed,
        }
    return results, {"first": steps_of(first, second.unit), "second": steps_of(second, first.unit)}


def charge_results(attacker, distance_in, armed):
    odds = charge(side_of(**attacker), distance_in, RULEBOOK)
    return {"p_charge": odds.chance}, {"set_up_move": odds.set_up}


def exactly(found, expected):
    if isinstance(expected, list):
        return all(exactly(*pair) for pair in zip_longest(found, expected, fillvalue=0))
    return not isinstance(found, float) and found == Fraction(expected)


def check_steps(found, expected):
    for key, value in expected.items():
        if isinstance(value, dict):
            check_steps(found[key], value)
        else:
            assert found[key] == (NEVER if value is None else value), key


def run(case):
    def armed(side, enemy):
        """The stated weapon is used, unless the case lets a model fall back on the basic one."""
        return ready(side, enemy, RULEBOOK) if "M5" in case.get("relies_on", ()) else side

    kinds = {"strike": strike_results, "combat": combat_results, "charge": charge_results}
    results, steps = kinds[case["kind"]](**case["input"], armed=armed)
    assert case["expected"], "the case expects nothing"
    check_steps(steps, case.get("derived", {}))
    for key, expected in case["expected"].items():
        assert key in results, f"{key} is not a result that this runner knows"
        assert exactly(results[key], expected), f"{key}: {results[key]}, not {expected}"


@pytest.mark.melee_cases
@pytest.mark.parametrize("case", CASES["cases"], ids=lambda case: case["id"])
def test_case(case):
    run(case)


@pytest.mark.parametrize("expected", [{"p_charge": "1/2"}, {"p_unheard_of": "1"}, {}], ids=str)
def test_the_runner_fails_a_wrong_unknown_or_missing_expectation(expected):
    given = {"attacker": {"name": "Levy", "M": 6, "I": 3}, "distance_in": 2}
    run({"kind": "charge", "input": given, "expected": {"p_charge": "1"}})
    with pytest.raises(AssertionError):
        run({"kind": "charge", "input": given, "expected": expected})
