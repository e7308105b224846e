"""The Problems pane: a click goes to the fault, and a button mends it where one edit can."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QScrollArea, QWidget

from armybuilder.app.document import Document
from armybuilder.engine import Problem, Report, edits
from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import IconLabel, Label, plain_tooltip
from armybuilder.gui.widgets.layouts import STRETCH, Card, column, give_plain_viewport, row
from armybuilder.present.editor.problems import MOST_SHOWN, problems_title
from armybuilder.present.wording import SEVERITIES, counted

_MOST_MENDED = 12
_TALLEST = 116
_WIDEST_FIX = 300
# Trying out fixes runs the engine many times, so it waits until the player pauses.
_FIX_DELAY_MS = 120


class ProblemRow(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.problem: Problem | None = None
        self._icon = IconLabel("error")
        self.message = Label(wrap=True)
        self.fix = Button("")
        self.fix.setMaximumWidth(_WIDEST_FIX)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.message.setMinimumHeight(24)
        self.fix.setFixedHeight(24)
        parts = (self._icon, self.message, self.fix)
        self.setLayout(row(*parts, margins=(Space.M, 2, Space.XS, 2), grow=self.message))

    def show_problem(self, problem: Problem) -> None:
        if problem != self.problem:
            self.fix.hide()
        self.problem = problem
        self._icon.set_icon(*SEVERITIES[problem.severity])
        self.message.setText(problem.message)
        self.setAccessibleName(f"{problem.severity}: {problem.message}")
        self.setToolTip(plain_tooltip(f"Go to {problem.where}" if problem.where else ""))

    def offer(self, label: str) -> None:
        room = _WIDEST_FIX - Space.XL - 2
        self.fix.setText(
            self.fix.fontMetrics().elidedText(label, Qt.TextElideMode.ElideMiddle, room)
        )
        self.fix.setAccessibleName(label)
        self.fix.setToolTip(plain_tooltip(label))
        self.fix.setVisible(bool(label))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.colours()
        with QPainter(self) as painter:
            if self.hasFocus():
                theme.rounded_box(painter, self.rect(), c.accent_soft, c.accent)
            elif self.underMouse():
                theme.rounded_box(painter, self.rect(), c.hover)


class ProblemsPane(Card):
    """As tall as its problems need, up to a few lines."""

    problem_chosen = Signal(object)
    mended = Signal()  # Its button is about to go, and the focus with it.

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent=parent)
        self._document = document
        self._pool: list[ProblemRow] = []
        self._shown: tuple[Problem, ...] = ()
        self._unmended: list[ProblemRow] = []
        self._icon = IconLabel("legal", "good")
        self.title = Label("", "strong")
        self._rows = column(spacing=0)
        self._content = QWidget()
        self._content.setLayout(column(self._rows, STRETCH, spacing=0, margins=(3, 0, 3, 3)))
        self._area = QScrollArea(widgetResizable=True)
        give_plain_viewport(self._area).setAutoFillBackground(False)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setWidget(self._content)
        self._area.hide()
        self._content.setAutoFillBackground(False)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._find_next_fix)
        self._hints: tuple[Problem, ...] = ()
        self._hinted: Report | None = None
        self.hints = Button("", kind="quiet", icon="info")
        self.hints.setCheckable(True)
        self.hints.setFixedHeight(22)
        self.hints.toggled.connect(lambda _: self._list(document.report))
        self.hints.hide()
        self.title.setMinimumHeight(22)
        top = row(self._icon, self.title, STRETCH, self.hints, margins=(15, 4, Space.XS, 2))
        self.setLayout(column(top, self._area, spacing=0, margins=(1, 1, 1, 2)))

    @property
    def rows(self) -> list[ProblemRow]:
        return self._pool[: len(self._shown)]

    def show_report(self, report: Report) -> None:
        self.title.setText(problems_title(report))
        self._list(report)
        self._unmended = self.rows[:_MOST_MENDED]
        self._timer.start(_FIX_DELAY_MS)

    def _list(self, report: Report) -> None:
        problems = (*report.problems[:MOST_SHOWN], *(self._hints * self.hints.isChecked()))
        if problems != self._shown:
            self._shown = problems
            while len(self._pool) < len(problems):
                self._add_row()
            for place, line in enumerate(self._pool):
                if place < len(problems):
                    line.show_problem(problems[place])
                line.setVisible(place < len(problems))
            self._icon.setVisible(not report.problems)
            self._area.setVisible(bool(problems))
            self._fit()

    def focus_first(self) -> None:
        if rows := self.rows:
            rows[0].setFocus()

    def stop(self) -> None:
        self._timer.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        needed = self._content.heightForWidth(self.width() - 2)
        self._area.setFixedHeight(max(0, min(needed, _TALLEST)))
        policy = Qt.ScrollBarPolicy
        self._area.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if needed > _TALLEST else policy.ScrollBarAlwaysOff
        )

    def _add_row(self) -> None:
        line = ProblemRow()
        line.clicked.connect(lambda: self.problem_chosen.emit(line.problem))
        line.fix.clicked.connect(lambda: self._mend(line))
        self._rows.addWidget(line)
        self._pool.append(line)

    def _find_next_fix(self) -> None:
        if self._document.is_typed_in:
            self._timer.start(_FIX_DELAY_MS)
        elif self._unmended and (problem := (line := self._unmended.pop(0)).problem):
            fix = edits.suggest_fix(self._document.report, problem)
            line.offer(fix.label if fix else "")
            self._fit()
            self._timer.start(1)
        elif self._hinted is not (report := self._document.report):
            self._hinted, self._hints = report, edits.hints_for(report)
            self.hints.setText(counted(len(self._hints), "hint"))
            self.hints.setVisible(bool(self._hints))
            self._list(report)

    def _mend(self, line: ProblemRow) -> None:
        if line.problem and (fix := edits.suggest_fix(self._document.report, line.problem)):
            self.mended.emit()
            self._document.apply(fix.label, lambda _: fix.roster)
