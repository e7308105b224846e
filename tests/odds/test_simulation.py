"""The calculator against dice, on random weapons and targets."""

import math
from collections import Counter
from random import Random

import pytest

from armybuilder.odds.calculator.shooting import shoot
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.profiles import Armour, FireGroup, Situation, Target, Weapon
from tests.odds.dice_table import Table
from tests.odds.formations import Grid

SEEDS = range(60)
TRIALS = 1500
STANDARD_ERRORS = 4.5
STATS = ["R", "FP", "RS", "AP", "D"]
RULE_VALUES = {
    "Heavy": STATS,
    "Ordnance": STATS,
    "Critical Hit": [4, 6],
    "Rending": [4, 5, 6],
    "Breaching": [4, 6],
    "Shred": [4, 6],
    "Poisoned": [2, 4],
    "Deflagrate": [5, 6],
    "Overload": [1, 2],
    "Melta": [3, 12],
    "Armourbane": [""],
    "Skyfire": [""],
    "Shock": ["Pinned", "Suppressed"],
    "Suppressive": [0, 2],
    "Stun": [0, 1],
    "Pinning": [1, 3],
    "Panic": [0, 2],
}
SHAPES = [{}, {}, {}, {"Template": ""}, {"Blast": 3}, {"Blast": 5, "Barrage": 2}, {"Barrage": 1}]


def random_battle(seed):
    random = Random(seed)
    pick = random.choice
    vehicle = seed % 3 == 0
    target = {"INV": pick([None, None, 4, 5]), "shrouded": pick([None, None, 5]), "eternal": 0}
    if vehicle:
        target |= {"kind": pick(["Vehicle", "Vehicle", "Flyer", "Super-heavy"]), "models": 1}
        target |= {"AV": pick([10, 11, 12]), "W": pick([3, 5, 9]), "third_line": pick([0, 1])}
    else:
        target |= {"kind": pick(["Infantry", "Infantry", "Heavy", "Walker", "Automata"])}
        target |= {"models": pick([1, 4, 9]), "W": pick([1, 2, 3, 5]), "T": pick([3, 4, 5, 8])}
        target |= {"SAV": pick([None, 2, 3, 5]), "LD": pick([2, 6, 8]), "CL": pick([3, 7, 12])}
        target |= {"eternal": pick([0, 0, 0, 1])}
    groups = []
    for _ in range(pick([1, 1, 2])):
        rules = {name: pick(RULE_VALUES[name]) for name in random.sample(list(RULE_VALUES), 5)}
        groups.append(
            {"rules": rules | pick(SHAPES), "firers": pick([1, 2, 3]), "under": pick([1, 2])}
            | {"R": pick([4, 24, 24, 48]), "FP": pick([1, 2, 3]), "D": pick([1, 1, 2, 3])}
            | {"RS": pick([6, 7, 9] if vehicle else [3, 4, 6]), "AP": pick([None, 2, 4, 5])}
            | {"BS": pick([2, 3, 3, 4, 5, 7, 10])}
        )
    scene = {
        "range": pick([3, 6]),
        "still": pick([True, True, False]),
        "seen": "Barrage" not in groups[0]["rules"] or pick([True, False]),
        "cover": pick([None, None, 5]),
        "status": pick([None, None, None, None, "Pinned", "Suppressed"]),
    }
    return groups, target, scene


def calculated(groups, target, scene, exact=False):
    rules = [target["kind"]]
    rules += [f"Shrouded ({target['shrouded']}+)"] if target["shrouded"] else []
    rules += [f"Eternal Warrior ({target['eternal']})"] if target["eternal"] else []
    rules += ["Third-Line"] if target.get("third_line") else []
    if "AV" in target:
        profile = {"armour": Armour(target["AV"], target["AV"] - 1, 1)}
    else:
        profile = {"toughness": target["T"], "save": target["SAV"]}
        profile |= {"leadership": target["LD"], "cool": target["CL"]}
    profile |= {"invulnerable": target["INV"], "rules": tuple(rules)}
    fire_groups = [
        FireGroup(
            Weapon(
                "Gun",
                *(gun[stat] for stat in STATS),
                tuple(f"{name} ({x})" if x != "" else name for name, x in gun["rules"].items()),
            ),
            gun["firers"],
            gun["BS"],
            coverage=Grid(32, 0.5, 1, target["models"], 1, 1),
            under_templates=(gun["under"],) * gun["firers"],
        )
        for gun in groups
    ]
    statuses = (scene["status"],) if scene["status"] else ()
    situation = Situation(
        scene["range"], scene["still"], scene["seen"], scene["cover"], firer_statuses=statuses
    )
    foe = Target("Foe", target["W"], target["models"], **profile)
    return shoot(fire_groups, foe, situation, bundled_rulebook(), exact=exact)


def assert_agrees(name, distribution, seen):
    """Compares the mean, and the chance of each value or less."""
    mean = sum(value * chance for value, chance in enumerate(distribution))
    variance = sum((value - mean) ** 2 * chance for value, chance in enumerate(distribution))
    found = sum(value * times for value, times in seen.items()) / TRIALS
    slack = 3 * max(seen) / TRIALS  # a rare event's count is far from normal
    assert abs(found - mean) <= STANDARD_ERRORS * math.sqrt(variance / TRIALS) + slack + 1e-9, name
    assert all(value < len(distribution) and distribution[value] > 0 for value in seen), name
    expected = times = 0
    for value, chance in enumerate(distribution):
        expected, times = expected + chance, times + seen[value]
        error = math.sqrt(max(0, expected * (1 - expected)) / TRIALS)
        assert abs(times / TRIALS - expected) <= STANDARD_ERRORS * error + 3 / TRIALS, (name, value)


@pytest.mark.parametrize("seed", SEEDS)
def test_dice_agree_with_the_calculator(seed):
    groups, target, scene = random_battle(seed)
    odds = calculated(groups, target, scene)
    assert not odds.not_modelled.weapons and not odds.not_modelled.target
    distributions = {"lost": odds.wounds_lost, "casualties": odds.casualties}
    for stage in ("hits", "wounds", "unsaved", "glancing"):
        distributions[stage] = odds.distribution(stage)
        mean = sum(value * chance for value, chance in enumerate(distributions[stage]))
        assert odds.expected(stage) == pytest.approx(mean)
    for status in ("Routed", "Pinned", "Stunned", "Suppressed"):
        distributions[status] = (1 - odds.status(status), odds.status(status))

    dice = Random(f"dice {seed}")
    games = [Table(dice, target, scene).play(groups) for _ in range(TRIALS)]
    for name, distribution in distributions.items():
        assert_agrees(name, distribution, Counter(game[name] for game in games))
    misfires = sum(game["misfires"] for game in games) / TRIALS
    error = math.sqrt(odds.expected_misfires / TRIALS)
    assert abs(misfires - odds.expected_misfires) <= STANDARD_ERRORS * error


@pytest.mark.parametrize("seed", range(12))
def test_floats_agree_with_fractions(seed):
    quick, exact = (calculated(*random_battle(seed), exact) for exact in (False, True))
    assert quick.wounds_lost == pytest.approx([float(each) for each in exact.wounds_lost])
    assert quick.any_status == pytest.approx(float(exact.any_status))
    assert sum(quick.wounds_lost) == pytest.approx(1)
