"""The time and memory that work takes, apart from starting: army ARMY, or check FOLDER"""

import gc
import sys
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from statistics import median
from time import perf_counter

from armybuilder.__main__ import main
from armybuilder.app.opening import open_list
from armybuilder.engine import edits, evaluate
from probes import finish


def evaluating(army: str, copies: int) -> Callable[[], object]:
    report = open_list(army).report
    roster, catalogue = report.roster, report.catalogue
    for detachment in report.detachments * (copies - 1):
        assert detachment.id
        roster = edits.duplicate(roster, catalogue, detachment.id)
    # A copy, since a Report is kept for as long as its list is.
    return lambda: evaluate(replace(roster), catalogue).problems


def checking(path: str) -> None:
    with suppress(SystemExit):
        main(["check", path])


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    began = perf_counter()
    work()
    return perf_counter() - began


def megabytes(work: Callable[[], object]) -> float:
    gc.collect()
    tracemalloc.start()
    work()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most / 2**20


match sys.argv[1:]:
    case "army", army:
        one, ten = evaluating(army, 1), evaluating(army, 10)
        # By turns, since a machine's speed wanders.
        turns = [(seconds(one), seconds(ten)) for _ in range(21)]
        finish(
            one={"time": median(small for small, _ in turns), "memory": megabytes(one)},
            ten={"time": median(large for _, large in turns), "memory": megabytes(ten)},
        )
    case "check", folder:
        checking(f"{folder}/0.army")
        finish(time=seconds(lambda: checking(folder)), memory=megabytes(lambda: checking(folder)))
