import random
from functools import cache, partial

import pytest

from armybuilder.app.document import Document
from armybuilder.app.opening import open_text
from armybuilder.formats.army.writing import write_army
from armybuilder.outputs.text.writing import write_text
from tests.lists import bundled
from tests.random_edits import random_edit, start

SEEDS = range(12)


@cache
def edited(seed):
    rng, document = random.Random(seed), Document(start(), bundled())
    history = [document.roster]
    for _ in range(40):
        if document.apply("Edit", partial(random_edit, rng)):
            history.append(document.roster)
    return document, history


def shown(report):
    units = [(u.name, u.custom_name, u.note, u.parts, u.models, u.gear) for u in report.units]
    return report.roster, report.points, report.verdict, report.problems, units


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_and_redo_pass_through_every_earlier_list(seed):
    document, history = edited(seed)
    for earlier in reversed(history):
        assert document.roster == document.report.roster == earlier
        document.undo()
    for later in history:
        assert document.roster == later
        document.redo()


@pytest.mark.parametrize("seed", SEEDS)
def test_every_written_form_reads_back_as_the_same_report(seed):
    report = edited(seed)[0].report
    for text in (write_army(report).decode(), write_text(report)):
        opened = open_text(text, bundled())
        assert shown(opened.report) == shown(report)
        assert opened.notes == ()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_parts_of_a_price_sum_to_it(seed):
    report = edited(seed)[0].report
    assert [sum(p.points for p in u.parts) for u in report.units] == [
        u.points for u in report.units
    ]
    assert sum(unit.points for unit in report.units) == report.points
