"""A damaged list gives a result or a clear error, and nothing else."""

import json
import random
from pathlib import Path

import pytest

from armybuilder.app.opening import open_list
from armybuilder.files.errors import InputError
from armybuilder.formats.army.writing import write_army
from armybuilder.outputs.text.writing import write_text
from tests.lists import bundled, case_path

SAMPLE = Path(__file__).parents[1] / "samples" / "version-1.army"
SCRAPS = [b"\n", b"  ", b"\t", b"0x ", b"9999x ", b'"', b"(", b":", b"\xff", b"{", b"]", b"- "]
SCRAPS += [b"Note: ", b"Prime: ", b"Faction: ", b" (added)", b" (favoured)", b"```", b"\xc2\xb2"]
VALUES = [None, True, -1, 0, 7, 10**40, 1.5, "", "x", "1e999", "prime", [], [[]], {}, [{}]]


def mutated_bytes(rng, data):
    lines = data.split(b"\n")
    for _ in range(rng.randint(1, 3)):
        row = rng.randrange(len(lines))
        line, at = lines[row], rng.choice([0, len(lines[row]), rng.randint(0, len(lines[row]))])
        lines[row] = rng.choice(
            [
                b"",
                line[:at],
                line[at:],
                line[:at] + rng.choice(SCRAPS) + line[at:],
                rng.choice(lines),
            ]
        )
    return b"\n".join(lines)


def mutated_json(rng, data):
    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    top = json.loads(data)
    (holder, key), (other, other_key) = rng.sample(list(places(top)), 2)
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice([*VALUES, *[json.loads(json.dumps(other[other_key]))] * 5])
    return json.dumps(top).encode()


@pytest.mark.parametrize(
    ("source", "mutate"),
    [
        (case_path("artillery-division"), mutated_bytes),
        (SAMPLE, mutated_bytes),
        (SAMPLE, mutated_json),
    ],
)
def test_a_mutated_list_opens_or_is_refused(source, mutate, tmp_path):
    file, outcomes = tmp_path / "list", set()
    for seed in range(80):
        file.write_bytes(mutate(random.Random(seed), source.read_bytes()))
        try:
            report = (opened := open_list(file, bundled())).report
        except InputError as error:
            assert error.file == str(file)
            outcomes.add("refused")
        else:
            assert all(problem.message for problem in report.problems)
            assert write_army(report) and write_text(report)
            outcomes.add("refused" if opened.doubts else "opened")
    assert outcomes == {"opened", "refused"}
