"""Whole rounds between random mixed units, against dice."""

from collections import Counter
from random import Random

import pytest

from armybuilder.odds.calculator.combat import fight
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.profiles import MeleeWeapon, Side, Target
from tests.odds.melee_table import MeleeTable
from tests.odds.test_simulation import TRIALS, assert_agrees

RULE_VALUES = {
    "Impact": ["A", "S", "I", "WS", "AM"],
    "Reaping Blow": [1, 2],
    "Hatred": ["Infantry"],
    "Breaching": [4, 6],
    "Shred": [4, 6],
    "Rending": [5, 6],
    "Critical Hit": [5, 6],
    "Poisoned": [2, 4],
    "Precision": [4, 6],
    "Aflame": [1, 2],
    "Deflagrate": [5],
    "Force": ["D"],
}


def random_side(random):
    pick = random.choice
    unit_type = pick(["Infantry", "Infantry", "Infantry", "Walker", "Automata"])

    def kind(name, leads):
        rules = {rule: pick(RULE_VALUES[rule]) for rule in random.sample(list(RULE_VALUES), 3)}
        return (
            {"name": name, "type": unit_type, "leads": leads, "rules": rules, "WP": 7}
            | {"WS": pick([2, 3, 4, 6]), "S": pick([3, 4]), "T": pick([3, 4, 5])}
            | {"W": pick([1, 1, 2, 3]), "I": pick([3, 4]), "A": pick([1, 2]), "LD": pick([5, 7, 9])}
            | {"SAV": pick([3, 5, 6]), "INV": pick([None, None, 5]), "pain": pick([None, None, 5])}
            | {"eternal": pick([0, 0, 1]), "bulky": pick([1, 1, 3]), "fear": pick([0, 0, 0, 1])}
            | {"IM": pick(["I", "I", "-3", "+1"]), "AM": pick(["A", "A", "+1", "1"])}
            | {"SM": pick(["S", "+2", "5"]), "AP": pick([None, 3, 5]), "D": pick([1, 1, 2])}
            | {"vexilla": pick([False, False, True])}
        )

    kinds = [(kind("Trooper", False), pick([3, 5])), (kind("Sergeant", True), 1)]
    kinds = kinds[: pick([1, 2, 2])]
    return {
        "kinds": kinds,
        "models": [model for model, count in kinds for _ in range(count)],
        "charged": pick([True, False]),
        "status": pick([None, None, None, "Stunned"]),
        "engaged": pick([2, 9, 9]),
    }


def side_of(side):
    def target(model, count):
        rules = [model["type"], f"Bulky ({model['bulky']})", f"Fear ({model['fear']})"]
        rules += [f"Eternal Warrior ({model['eternal']})", "Shrouded (2+)"]
        rules += ["Sergeant"] * model["leads"] + ["Vexilla"] * model["vexilla"]
        printed = tuple(f"{name} ({x})" for name, x in model["rules"].items())
        weapon = MeleeWeapon("Blade", *(model[c] for c in ("IM", "AM", "SM", "AP", "D")), printed)
        return Target(
            *(model["name"], model["W"], count, model["T"], None, model["SAV"], model["INV"]),
            *(model["pain"], model["LD"]),
            rules=tuple(rules),
            weapon_skill=model["WS"],
            strength=model["S"],
            initiative=model["I"],
            attacks=model["A"],
            melee_weapons=(weapon,),
        )

    kinds = tuple(target(*kind) for kind in side["kinds"])
    statuses = (side["status"],) if side["status"] else ()
    unit = Target(
        "Unit", models=len(side["models"]), rules=kinds[0].rules, statuses=statuses, kinds=kinds
    )
    return Side(unit, side["charged"], engaged=side["engaged"])


def random_combat(seed):
    random = Random(seed)
    return random_side(random), random_side(random)


@pytest.mark.parametrize("seed", range(30))
def test_dice_agree_with_the_calculator(seed):
    sides = random_combat(seed)
    combat = fight(*map(side_of, sides), bundled_rulebook())
    dice = Random(f"dice {seed}")
    games = [MeleeTable(dice, sides).play() for _ in range(TRIALS)]
    for side, fortunes in enumerate((combat.first, combat.second)):
        for name, distribution in {
            "casualties": fortunes.casualties,
            "wins": (1 - fortunes.wins, fortunes.wins),
            "routed": (1 - fortunes.routed, fortunes.routed),
        }.items():
            assert_agrees(name, distribution, Counter(game[name, side] for game in games))


@pytest.mark.parametrize("seed", range(6))
def test_floats_agree_with_fractions(seed):
    sides = [side_of(side) for side in random_combat(seed)]
    quick, exact = (fight(*sides, bundled_rulebook(), exact=exact) for exact in (False, True))
    assert exact.first.wins + exact.second.wins + exact.tie == 1
    assert quick.first.casualties == pytest.approx([float(p) for p in exact.first.casualties])
    assert quick.second.routed == pytest.approx(float(exact.second.routed))
