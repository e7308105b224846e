"""Points by role, paid upgrades by price and models by kind."""

from collections import Counter

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from armybuilder.app.document import Document
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report
from armybuilder.gui.odds.threats import Threats
from armybuilder.gui.overview.table import Entry, Heading, Table
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row

_ROLES = (
    Heading("Role", 132),
    Heading("", bars=True),
    Heading("Points", 66, figures=True),
    Heading("Share", 58, figures=True, tone="muted"),
    Heading("Models", 68, figures=True, tone="muted"),
)
_UPGRADES = (Heading("Upgrade"), Heading("Unit", tone="muted"), Heading("Points", 66, figures=True))
_MODELS = (Heading("Model"), Heading("Number", 80, figures=True))


class OverviewPane(QScrollArea):
    control_requested = Signal(int, object)

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self.points = Label(style="title", figures=True)
        self.counts = Label(style="small", tone="muted")
        self.margin = Label(style="small", figures=True)
        self.roles = Table("Points by role", _ROLES)
        self.threats = Threats()
        self.advice = Label(style="small", tone="muted", wrap=True)
        self.upgrades = Table("Paid upgrades, the dearest first", _UPGRADES)
        self.models = Table("Models", _MODELS)
        self._lay_out()
        self.upgrades.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.upgrades.chosen.connect(self._request)
        for table in (self.roles, self.upgrades, self.models):
            table.selectionModel().currentChanged.connect(self._follow_cursor)
        unsubscribe = document.subscribe(self._refresh)
        self.destroyed.connect(lambda: unsubscribe())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _lay_out(self) -> None:
        inset = (Space.S, 0, Space.S, 0)
        self._model_heading = Label("Models", "heading")
        self._model_heading.setContentsMargins(Space.S, Space.L, 0, 0)
        paper = QWidget()
        paper.setLayout(
            column(
                row(Label("Overview", "title"), STRETCH, self.points, margins=inset),
                row(self.counts, STRETCH, self.margin, margins=inset),
                Space.S,
                self.roles,
                self.threats,
                Space.L,
                row(Label("Paid upgrades", "heading"), margins=inset),
                row(self.advice, margins=inset),
                self.upgrades,
                self._model_heading,
                self.models,
                STRETCH,
                spacing=Space.XS,
                margins=(Space.S, Space.M, Space.S, Space.L),
            )
        )
        self.setWidget(paper)
        paper.setBackgroundRole(QPalette.ColorRole.Base)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Overview")

    def _refresh(self) -> None:
        """Out of sight it does nothing, so that it slows no edit."""
        if not self.isVisible():
            return
        report = self._document.report
        self.points.setText(f"{show_number(report.points)} pts")
        units = sum(unit.takes_the_field for unit in report.units)
        self.counts.setText(f"{_some(units, 'unit')} · {_some(report.model_count, 'model')}")
        self._show_margin(report)
        self.roles.show_entries(_roles(report))
        self.threats.show_report(report)
        self.upgrades.show_entries(upgrades := _upgrades(report))
        self.advice.setText(
            "The dearest first. Click one to change it on its datasheet."
            if upgrades
            else "No unit has a paid upgrade."
        )
        self.models.show_entries(models := _models(report))
        self._model_heading.setVisible(bool(models))

    def _show_margin(self, report: Report) -> None:
        if report.limit is None:
            self.margin.setText("")
            return
        spare, limit = report.limit - report.points, show_number(report.limit)
        side = "over the limit of" if spare < 0 else "left of"
        self.margin.setText(f"{show_number(-spare if spare < 0 else spare)} {side} {limit}")
        self.margin.set_tone("danger" if spare < 0 else "muted")

    def _request(self, entry: Entry) -> None:
        self.control_requested.emit(entry.unit_id, entry.path)

    def _follow_cursor(self, index: QModelIndex) -> None:
        table, paper = self.focusWidget(), self.widget()
        if paper and isinstance(table, Table) and index.model() is table.table:
            at = table.viewport().mapTo(paper, table.visualRect(index).center())
            self.ensureVisible(at.x(), at.y(), 0, Space.L)


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _roles(report: Report) -> list[Entry]:
    by_role = sorted(report.points_by_role.items(), key=lambda pair: -pair[1])
    entries = []
    for role, points in by_role:
        share = f"{float(points / report.points):.0%}" if report.points else ""
        models = sum(unit.model_count for unit in report.units if unit.role == role)
        cells = (role or "Other", "", show_number(points), share, f"{models:,}")
        entries.append(Entry(cells, float(points / by_role[0][1]) if points > 0 else 0))
    return entries


def _upgrades(report: Report) -> list[Entry]:
    paid = [(u, part) for u in report.units for part in u.parts if part.upgrade and part.points > 0]
    return [
        Entry(
            (
                f"{part.count} × {part.name}" if part.count != 1 else part.name,
                unit.custom_name or unit.name,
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
