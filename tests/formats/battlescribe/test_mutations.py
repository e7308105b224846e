"""Whatever is done to a roster file, the result is a list that can be written again or an error."""

import copy
import random

import pytest

from armybuilder.files.errors import InputError
from armybuilder.formats.battlescribe.elements import looks_like_roster
from armybuilder.formats.battlescribe.writing import write_ros, write_rosz
from tests.formats.battlescribe.rosters import WATCH, as_json, as_xml, opened

ROUNDS = 150
ODDITIES = [
    None,
    True,
    -1,
    0,
    2.5,
    37,
    10_000,
    1e29,
    "1e-29",
    "",
    "::",
    "/",
    "g",
    "host",
    [],
    [[]],
    {},
]


def survives(data, catalogue):
    assert looks_like_roster(data) in (True, False)
    try:
        report = opened(data, catalogue)
    except InputError as error:
        assert error.cause
        return False
    assert all(problem.message for problem in report.problems)
    assert opened(write_ros(report), catalogue).points == pytest.approx(report.points)
    return True


def slots_in(value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield value, key
            yield from slots_in(inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from slots_in(inner)


@pytest.mark.parametrize("form", ["json", "xml", "zip"])
def test_damaged_bytes(skirmish, form):
    whole = as_json(WATCH) if form == "json" else as_xml(WATCH)
    whole = write_rosz(opened(whole, skirmish)) if form == "zip" else whole
    dice, outcomes = random.Random(form), set()
    for _ in range(ROUNDS):
        at, other = dice.randrange(len(whole)), dice.randrange(len(whole))
        patch = dice.choice([b"", dice.randbytes(1), whole[other : other + 40]])
        outcomes.add(survives(whole[:at] + patch + whole[at + dice.choice([1, 1, 60]) :], skirmish))
    assert outcomes == {True, False}


def test_wrong_values(skirmish):
    dice, outcomes = random.Random(1), set()
    for _ in range(ROUNDS):
        written = copy.deepcopy(WATCH)
        for owner, key in dice.sample(list(slots_in(written)), 2):
            owner[key] = dice.choice(ODDITIES)
        outcomes.add(survives(as_json(written), skirmish))
    assert outcomes == {True, False}
