"""The bench, as the last rows of the Army pane."""

from collections.abc import Hashable
from typing import NamedTuple

from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import Report, UnitView, edits
from armybuilder.present.editor.army import ArmyRow
from armybuilder.present.rows import Cell
from armybuilder.present.summary import summary_of
from armybuilder.present.wording import counted, dotted, title_of
from armybuilder.roster.model import Benched, Selection


class BenchKey(NamedTuple):
    unit_id: int


class BenchRows:
    """Pricing the bench takes a second evaluation, so it is kept while nothing bears on it."""

    def __init__(self) -> None:
        self._basis: Hashable = None
        self._rows: list[ArmyRow] = []

    def of(self, report: Report) -> list[ArmyRow]:
        if not (bench := report.roster.bench):
            return []
        choices = tuple(setting.selection for setting in report.settings)
        factions = frozenset(force.faction_id for force in report.detachments)
        basis = report.catalogue, bench, tuple(b.unit.id for b in bench), choices, factions
        if basis != self._basis:
            views = edits.as_if_fielded(report)
            about = "Not counted, printed or shared"
            title = ArmyRow("bench", "Bench", about, "heading", tooltip=about)
            self._basis, self._rows = (
                basis,
                [title, *(_row(b, views.get(b.unit.id)) for b in bench)],
            )
        return self._rows


def name_on_bench(benched: Benched) -> str:
    return benched.unit.custom_name.strip() or benched.unit.name or benched.unit.key


def _row(benched: Benched, view: UnitView | None) -> ArmyRow:
    name, detail, price = name_on_bench(benched), benched.faction_name, _last_price(benched.unit)
    if view and not view.unknown:
        size, options, prime = summary_of(view)
        name, price = title_of(view), view.points
        detail = dotted(prime, counted(size, "model") if size else "", ", ".join(options))
    return ArmyRow(
        BenchKey(benched.unit.id),
        name,
        detail,
        "benched",
        cells=(Cell(show_number(price)),),
        actions=("field", "discard"),
        tooltip="\n".join(filter(None, (name, detail, benched.unit.note))),
        has_note=bool(benched.unit.note),
    )


def _last_price(stack: Selection) -> Number:
    return stack.amount * ((stack.price or 0) + sum(map(_last_price, stack.children)))
