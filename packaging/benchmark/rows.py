"""What is measured, against what, and the targets."""

import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from statistics import median
from typing import Any

from bench import LISTS, Bench, Skipped
from figures import Figure, ms, multiple, percentile_95, spread

_STARTS = 7
_REPEATS = 3
_PAIRS = 21  # Of work and its baseline, where the two lie close to the target.
_EDITS = 5000
_UNFELT = 0.002  # Seconds.
_FLAT = 1.05  # Growth after the undo history is full.


def start(bench: Bench) -> Iterator[Figure]:
    def took(runs: list[dict[str, Any]], mark: str) -> float:
        return float(median(run[mark] - run["began"] for run in runs))

    army, empty, warm = bench.army, [], []
    bench.start_once()
    for _ in range(_PAIRS):
        empty.append(bench.probe("empty_window"))
        warm.append(bench.probe("start", army))
    cold = [bench.probe("start", army, cold=True) for _ in range(_REPEATS)]
    baseline = took(empty, "painted"), "empty window"
    yield multiple("Start to first paint", took(warm, "painted"), *baseline, 1.5)
    yield multiple("Start to a 3,000-point list on screen", took(warm, "shown"), *baseline, 3)
    yield multiple("- its first sheet", took(warm, "sheet"), *baseline, None)
    yield multiple("- the Add pane's first prices", took(warm, "offers"), *baseline, None)
    yield multiple("The same at the very first start", took(cold, "shown"), *baseline, None)


def library(bench: Bench) -> Iterator[Figure]:
    baseline = _empty_window(bench)
    run = bench.probe("library", bench.army, 1000)
    yield multiple("Library of 1,000 lists, shown again", median(run["again"]), *baseline, 1)
    yield multiple("- the first visit: every name", run["names"], *baseline, None)
    yield multiple("- the first visit: every verdict", run["verdicts"], *baseline, None)
    most = run["memory"]
    yield Figure("- most memory held", f"{most:.0f} MB", "", "250 MB", most <= 250)


def edit(bench: Bench) -> Iterator[Figure]:
    times = bench.probe("editing", bench.army, 300)["times"]
    work = "Edit to new Report, 3,000 points, bundled data"
    yield Figure(work, spread(times), "", "15 ms", median(times) <= 0.015)


def community_edit(bench: Bench) -> Iterator[Figure]:
    peer = "BlueScribe: 280 ms (quoted)"
    for roster in sorted(bench.shared("rosters").glob("hh[23]/*.ros*")):
        times = bench.probe("editing", roster, 60, bench.data_of(roster))["times"]
        work = f"Edit to new Report, {roster.parent.name}/{roster.stem}"
        yield Figure(work, spread(times), peer, "28 ms", median(times) <= 0.028)


def click(bench: Bench) -> Iterator[Figure]:
    yield from _clicks(bench, bench.army, "bundled", 20, 0.2)


def community_click(bench: Bench) -> Iterator[Figure]:
    yield from _clicks(bench, bench.community_army, "community", 10, 0.3)


def mixed_click(bench: Bench) -> Iterator[Figure]:
    yield from _clicks(bench, bench.mixed_army, "mixed", 10, 0.3)


def keystroke(bench: Bench) -> Iterator[Figure]:
    one, ten = (bench.probe("renaming", bench.army, copies) for copies in (1, 10))
    small, large = median(one["keys"]), median(ten["keys"])
    work, baseline = "A keystroke in a name, 30,000-point list", f"3,000 points: {ms(small)}"
    yield Figure(work, spread(ten["keys"]), baseline, "as at 3,000", large <= small + _UNFELT)
    work = "- the list takes the name, once the keys pause"
    yield Figure(work, ms(ten["pause"]), f"3,000 points: {ms(one['pause'])}")


def community_load(bench: Bench) -> Iterator[Figure]:
    for name, kind in (("2025-11", "XML"), ("2026-07", "XML"), ("2026-08-json", "JSON")):
        data = bench.shared(f"catalogues/hh3-{name}.zip")
        runs = [bench.probe("loading", data, "Imperialis Militia") for _ in range(_PAIRS)]
        # A time stays with its own baseline, since a machine's speed wanders from run to run.
        run = sorted(runs, key=lambda each: each["loading"] / each["parsing"])[_PAIRS // 2]
        work = f"Community Militia data, zip to first Report, {name[:7]} {kind}"
        yield multiple(work, run["loading"], run["parsing"], f"parsing its {run['files']} files", 3)


def pdf(bench: Bench) -> Iterator[Figure]:
    time = median(bench.probe("play_pack", bench.army)["time"] for _ in range(_REPEATS))
    yield Figure("Play pack PDF, 3,000 points", ms(time), "", "1,500 ms", time <= 1.5)


def paste(bench: Bench) -> Iterator[Figure]:
    def shown(file: Path) -> float:
        return median(bench.probe("pasting", small, file)["time"] for _ in range(_REPEATS))

    def checked(file: Path) -> float:
        runs = (bench.probe("checking", file) for _ in range(_REPEATS))
        return median(run["ended"] - run["began"] for run in runs)

    small = bench.saved(LISTS / "fire-support-autocannons.txt")
    text = LISTS.parent / "pasted" / "militia-new-recruit-each.txt"
    army = bench.saved(text)
    work = "Paste to army on screen, 3,000 points from New Recruit"
    yield multiple(work, shown(text), shown(army), "opening its .army", 2)
    yield multiple("- checking it, in a new process", checked(text), checked(army), "its .army", 2)
    prose = bench.folder / "prose.txt"
    prose.write_text(("The column marched at dawn, and sang. " * 13 + "\n") * 2000, "utf-8")
    time = checked(prose)
    yield Figure("Refusing a megabyte of prose", ms(time), "", "2,000 ms", time <= 2)


def odds(bench: Bench) -> Iterator[Figure]:
    baseline = _empty_window(bench)

    def middle(*probe: Any) -> dict[str, Any]:
        return sorted((bench.probe(*probe) for _ in range(_REPEATS)), key=itemgetter("time"))[1]

    run = middle("comparing", bench.saved(LISTS / "fire-support-ten-teams.txt"))
    work = f"Compare: {run['weapons']} weapons on ten teams against {run['targets']} targets"
    yield multiple(work, run["time"], *baseline, 2)
    run = middle("matching", bench.army)
    yield multiple(f"Match-up: {run['units']} units a side, both ways", run["time"], *baseline, 30)
    yield Figure(
        "- first column; longest pause after it", f"{ms(run['first'])}; {ms(run['pause'])}"
    )
    usual = middle("fighting", 1)["time"]
    yield multiple("A round of 50 Levy and 20 Legionaries", usual, *baseline, 2)
    for times in (2, 4):
        work = f"The same with {times} times the models"
        yield multiple(work, middle("fighting", times)["time"], usual, "that round", times**2)


def scale(bench: Bench) -> Iterator[Figure]:
    run = bench.probe("scaling", "army", bench.army)
    yield from _tenfold("Ten times the army", run["one"], run["ten"], "3,000 points")
    runs = []
    for count in (20, 200):
        folder = bench.folder / f"{count}-lists"
        folder.mkdir(exist_ok=True)
        for number in range(count):
            shutil.copy(bench.army, folder / f"{number}.army")
        runs.append(bench.probe("scaling", "check", folder))
    yield from _tenfold("Ten times the lists in `check`", runs[0], runs[1], "20 lists")


def event(bench: Bench) -> Iterator[Figure]:
    armies = (bench.army, bench.community_army, bench.mixed_army)
    few, many = (bench.probe("organising", count, *armies) for count in (20, 200))
    work = "200 entries of 3,000 points on an event's page, in three formats and on both sources"
    yield multiple(work, many["time"], few["time"], "20 entries", 12)
    yield Figure(
        "- the window's pauses meanwhile",
        spread(many["pauses"]),
        "",
        "100 ms",
        percentile_95(many["pauses"]) <= 0.1,
    )
    yield multiple(
        "- checking again after one file changes", many["again"], many["time"], "all", 0.05
    )


def memory(bench: Bench) -> Iterator[Figure]:
    baseline = f"empty window: {bench.probe('empty_window')['memory']:.0f} MB"
    armies = {("bundled", 170): bench.army}
    with suppress(Skipped):
        armies["community", 350] = bench.community_army
        armies["mixed", 350] = bench.mixed_army
    # Memory does not suffer from sharing the processor.
    with ThreadPoolExecutor() as pool:
        runs = pool.map(lambda army: bench.probe("enduring", army, _EDITS), armies.values())
    for (data, most), run in zip(armies, runs, strict=True):
        opened, early, late = run["opened"], run["after"][0], run["after"][-1]
        work = f"Memory with a 3,000-point list, {data} data"
        yield Figure(work, f"{opened:.0f} MB", baseline, f"{most} MB", opened <= most)
        measured = ", ".join(f"{each:.0f}" for each in run["after"]) + " MB"
        flat = late <= min(most, early * _FLAT)
        yield Figure(f"After each 1,000 of {_EDITS:,} edits", measured, "", "flat", flat)
    assert bench.community_army  # Says why it was left out, if it was.


def _clicks(bench: Bench, army: Path, data: str, rounds: int, most: float) -> Iterator[Figure]:
    baseline, run = _empty_window(bench), bench.probe("clicking", army, rounds)
    times = [time for kind in run["clicks"].values() for time in kind]
    work = f"Click to repainted window, {data} data, {len(times)} clicks"
    yield _slow_end(work, times, baseline, most)
    for name, own in run["clicks"].items():
        yield Figure(f"- {name}", f"median {ms(median(own))}, slowest {ms(max(own))}")
    yield _slow_end(f"Click to a new unit's sheet, {data} data", run["sheets"], baseline, 0.4)
    taps = bench.probe("clicking", army, rounds, "taps")
    times = [time for kind in taps["clicks"].values() for time in kind]
    yield _slow_end("- a tap, with no pointing beforehand", times, baseline, None)
    yield _slow_end("- a tap's new sheet", taps["sheets"], baseline, None)


def _slow_end(
    work: str, times: list[float], baseline: tuple[float, str], most: float | None
) -> Figure:
    figure = multiple(work, percentile_95(times), *baseline, most)
    return figure._replace(
        measured=f"median {ms(median(times))}, 95th percentile {figure.measured}"
    )


def _empty_window(bench: Bench) -> tuple[float, str]:
    runs = (bench.probe("empty_window") for _ in range(_STARTS))
    return median(run["painted"] - run["began"] for run in runs), "empty window"


def _tenfold(work: str, one: dict[str, Any], ten: dict[str, Any], of: str) -> Iterator[Figure]:
    yield multiple(f"{work}: time", ten["time"], one["time"], of, 12)
    ratio = ten["memory"] / one["memory"]
    measured, baseline = f"{ten['memory']:.1f} MB, {ratio:.1f}x", f"{of}: {one['memory']:.1f} MB"
    yield Figure(f"{work}: memory", measured, baseline, "12x", ratio <= 12)


ROWS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    row.__name__.replace("_", "-"): row
    for row in (
        *(start, library, edit, community_edit, click, community_click, mixed_click, keystroke),
        *(community_load, pdf, paste, odds, scale, event, memory),
    )
}
