"""One line of the table, and the sums behind it."""

from collections.abc import Sequence
from statistics import median, quantiles
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = "" if self.met is None else "yes" if self.met else "**no**"
        return f"| {self.work} | {self.measured} | {self.baseline} | {self.target} | {verdict} |"


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{int(seconds < 0.01)}f} ms"


def percentile_95(times: Sequence[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def spread(times: Sequence[float]) -> str:
    return f"median {ms(median(times))}, 95th percentile {ms(percentile_95(times))}"


def multiple(work: str, time: float, baseline: float, of: str, most: float | None) -> Figure:
    ratio = time / baseline
    figure = Figure(
        work, f"{ms(time)}, {ratio:.{2 if ratio < 1 else 1}f}x", f"{of}: {ms(baseline)}"
    )
    return figure if most is None else figure._replace(target=f"{most}x", met=ratio <= most)
