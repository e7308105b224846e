"""Points by role, paid upgrades by price and models by kind."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from armybuilder.engine import Report
from armybuilder.gui.odds.threats import Threats
from armybuilder.gui.overview.table import Heading, Table
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.present.editor.overview import Entry, overview_of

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

    def __init__(self) -> None:
        super().__init__()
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

    def show_report(self, report: Report) -> None:
        overview = overview_of(report)
        self.points.setText(overview.points)
        self.counts.setText(overview.size)
        self.margin.setText(overview.margin)
        self.margin.set_tone("danger" if overview.over else "muted")
        self.roles.show_entries(overview.roles)
        self.threats.show_report(report)
        self.upgrades.show_entries(overview.upgrades)
        self.advice.setText(overview.advice)
        self.models.show_entries(overview.models)
        self._model_heading.setVisible(bool(overview.models))

    def _request(self, entry: Entry) -> None:
        self.control_requested.emit(entry.unit_id, entry.path)

    def _follow_cursor(self, index: QModelIndex) -> None:
        table, paper = self.focusWidget(), self.widget()
        if paper and isinstance(table, Table) and index.model() is table.table:
            at = table.viewport().mapTo(paper, table.visualRect(index).center())
            self.ensureVisible(at.x(), at.y(), 0, Space.L)
