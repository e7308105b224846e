"""The time from an edit to the new Report's points, problems and verdict: LIST COUNT [DATA]"""

import sys
from time import perf_counter

from armybuilder.app.data.game_data import load_data
from armybuilder.app.opening import open_list
from armybuilder.engine import evaluate
from probes import finish
from probes.changes import some_edit

source, count, *data = sys.argv[1:]
report = open_list(source, load_data(data[0]) if data else None).report
assert report.verdict
times: list[float] = []
while len(times) < int(count):
    edit = some_edit(report)
    began = perf_counter()
    edited = evaluate(edit(), report.catalogue)
    figures = edited.points, edited.problems, edited.verdict
    if edited.roster != report.roster:
        times.append(perf_counter() - began)
finish(times=times)
