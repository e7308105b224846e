"""Where a list's points have gone: by role, to paid upgrades, and on which models."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from armybuilder.catalogue.english import multiple
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report
from armybuilder.present.editor.header import meter_of
from armybuilder.present.names import unit_labels
from armybuilder.present.wording import army_size, points


@dataclass(frozen=True, slots=True)
class Entry:
    cells: tuple[str, ...]
    bar: float = 0  # From 0 to 1.
    unit_id: int | None = None
    path: tuple[str, ...] = ()


class Overview(NamedTuple):
    points: str
    size: str
    margin: str
    over: bool
    roles: list[Entry]
    upgrades: list[Entry]
    models: list[Entry]

    @property
    def advice(self) -> str:
        if self.upgrades:
            return "The dearest first. Click one to change it on its datasheet."
        return "No unit has a paid upgrade."


def overview_of(report: Report) -> Overview:
    meter, margin = meter_of(report), ""
    if report.limit is not None:
        of = "the limit of" if meter.over else "of"
        margin = f"{meter.remainder} {of} {show_number(report.limit)}"
    tables = _roles(report), _upgrades(report), _models(report)
    return Overview(points(report.points), army_size(report), margin, meter.over, *tables)


def _roles(report: Report) -> list[Entry]:
    by_role = sorted(report.points_by_role.items(), key=lambda pair: -pair[1])
    entries = []
    for role, cost in by_role:
        share = f"{float(cost / report.points):.0%}" if report.points else ""
        models = sum(unit.model_count for unit in report.units if unit.role == role)
        cells = (role or "Other", "", show_number(cost), share, f"{models:,}")
        entries.append(Entry(cells, float(cost / by_role[0][1]) if cost > 0 else 0))
    return entries


def _upgrades(report: Report) -> list[Entry]:
    labels = unit_labels(report)
    paid = [(u, part) for u in report.units for part in u.parts if part.upgrade and part.points > 0]
    return [
        Entry(
            (
                multiple(part.count, part.name),
                labels[unit.id],
                show_number(part.points),
            ),
            unit_id=unit.id,
            path=part.path,
        )
        for unit, part in sorted(paid, key=lambda pair: -pair[1].points)
    ]


def _models(report: Report) -> list[Entry]:
    counts: Counter[str] = Counter()
    for unit in report.units:
        for model in unit.models:
            counts[model.base_name] += model.count
    return [Entry((name, f"{count:,}")) for name, count in counts.most_common()]
