import pytest

from armybuilder.engine import edits
from tests.armies import Army
from tests.sources.community.invented import change, counting, entry, limit, upgrade


def mixed_guns(army):
    troop = army.add("Fire Support Troop", "Tactical Support")
    army.take(troop, "Autocannon", count=3)
    army.take(troop, "Lascannon")


def two_voxes(army):
    army.take(army.add("Infantry Troop"), "Militia vox", count=2)


def locked_weapon(army):
    army.take(army.add("Infantry Troop"), "Webber")


def five_troops(army):
    for _ in range(5):
        army.add("Levy Troop")


def two_primes(army):
    for _ in range(2):
        army.take(army.add("Levy Troop"), "Combat Veterans")


@pytest.mark.parametrize(
    ("slip", "label"),
    [
        (mixed_guns, "Give every model an autocannon"),
        (two_voxes, "Remove 1 × Militia vox"),
        (locked_weapon, "Take Imperialis Provosts"),
        (five_troops, "Move Levy Troop to a new Tactical Support"),
        (two_primes, "Remove Combat Veterans from Levy Troop"),
        (lambda army: army.detachment("Storm Cadre"), "Remove Storm Cadre"),
        (lambda army: army.add("Levy Troop", "Infantry Cohort"), "Add a Force Commander"),
        (
            lambda army: army.choose("Provenance", "Voidbourne", "Warrior Elite"),
            "Add a Force Commander",
        ),
    ],
)
def test_the_offered_edit_makes_the_list_legal(slip, label):
    army = Army()
    army.add("Command Troop")
    slip(army)
    (problem,) = army.report.problems
    fix = edits.suggest_fix(army.report, problem)
    army.roster = fix.roster
    assert (fix.label, army.errors) == (label, [])


def test_a_free_choice_is_left_to_the_player():
    army = Army()
    army.add("Command Troop")
    army.add("Fire Support Troop", "Tactical Support")
    (problem,) = army.report.problems
    assert problem.path == ("fire-team", "heavy-weapon")
    assert edits.suggest_fix(army.report, problem) is None


def test_an_edit_that_leaves_its_problem_is_not_offered(army):
    """The bow is required whether or not there is one, so adding another mends nothing."""
    ever_more = [change("increment", "min", 1, repeats=[counting("bow")])]
    bow = upgrade("bow", constraints=[limit("min", 1)], modifiers=ever_more)
    built = army(entry("scout", selectionEntries=[bow]))
    built.add("scout")
    (problem,) = built.report.problems
    assert edits.suggest_fix(built.report, problem) is None


def test_an_edit_that_trades_one_error_for_another_is_not_offered(army):
    built = army(
        entry("scout", selectionEntries=[upgrade("bow", 5, constraints=[limit("min", 1)])])
    )
    built.edit(edits.set_count, built.add("scout"), ("bow",), 0)
    for points, offered in ((4, False), (5, True)):
        built.edit(edits.set_limit, points)
        (problem,) = built.report.problems
        assert (edits.suggest_fix(built.report, problem) is not None) == offered


def test_mixed_weapons_are_blamed_on_the_odd_one_out():
    army = Army()
    army.add("Command Troop")
    mixed_guns(army)
    (problem,) = army.report.problems
    assert problem.path == ("fire-team", "heavy-weapon/lascannon")
