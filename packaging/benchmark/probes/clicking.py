"""The time from each click to the repainted window, by kind of click: ARMY ROUNDS [taps]

The clock stops at the first repaint that shows the change.
A click that selects or adds a unit shows in the army first; its sheet is timed apart.
A tap comes with no pointing and no holding, so the program cannot prepare for it.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from armybuilder.engine import UnitOffer
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.sheet.option import OptionRow
from armybuilder.gui.shell.top_bar import TopBar
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.sheet.counting import Zone, count_after
from armybuilder.present.sheet.lines import Mark, Part
from probes import finish
from probes.program import repaint, run_program, wait

_PAUSE_MS = (150, 350)
_HELD_MS = 60
_ON_THE_MARK = QPoint(16, 14)


class Paints(QObject):
    """Notes when each repaint of the window that `counts` has been sent to the screen."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.times: list[float] = []
        self.counts: Callable[[], bool] = bool
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        watched.event(event)
        self.times += [perf_counter()] if self.counts() else []
        return True


class Player:
    def __init__(self, editor: Editor, taps: bool) -> None:
        self._editor, self._taps = editor, taps
        self._paints = Paints(editor.window())
        self._random = random.Random(1)
        self.sheets: list[float] = []
        self.times: dict[str, list[float]] = defaultdict(list)

    def play_a_round(self) -> None:
        self._select()
        self._change("tick an option", stepper=False)
        self._change("step a count", stepper=True)
        self._add_and_undo()

    def _select(self) -> None:
        editor = self._editor
        others = [unit.id for unit in editor.document.report.units if unit.id != editor.selected.id]
        unit_id = self._random.choice(others)
        self._click_row("select a unit", editor.army.view, unit_id, lambda: editor.selected.id)

    def _change(self, kind: str, stepper: bool) -> None:
        view = self._editor.detail.sheet.view
        rows = [
            row
            for key, row in view.rows.items()
            if isinstance(row, OptionRow) and key.part is Part.CONTROL
            if (row.line.mark is Mark.STEPPER) == stepper
            if not (row.line.locked or row.line.standard) and row.line.count != row.line.most
            if count_after(row.line, Zone.MORE) is not None
        ]
        if rows:
            row = self._random.choice(rows)
            view.bring_into_sight(row.line.key)
            point = row.zones[Zone.MORE].center() if stepper else _ON_THE_MARK
            point = point + view.rect_of(row.line.key).topLeft()
            self._click(kind, view.viewport(), point, self._roster)

    def _add_and_undo(self) -> None:
        editor = self._editor
        offers = [
            row.key
            for row in editor.adding.list.rows
            if isinstance(row.value, UnitOffer) and not row.value.locked
            if editor.document.report.homes(row.value.key)
        ]
        if offers:
            key = self._random.choice(offers)
            self._click_row("add a unit", editor.adding.list, key, self._roster)
        bar = editor.window().findChild(TopBar)
        assert bar
        self._click("undo", bar.buttons["undo"], bar.buttons["undo"].rect().center(), self._roster)

    def _roster(self) -> object:
        return self._editor.document.roster

    def _click_row(
        self, kind: str, rows: RowList, key: object, state: Callable[[], object]
    ) -> None:
        self._click(kind, rows.viewport(), rows.rect_of(key).center(), state)

    def _click(self, kind: str, widget: QWidget, at: QPoint, state: Callable[[], object]) -> None:
        """The slower of press and release, each from when it was due: a busy program counts."""
        window, before = widget.window(), state()
        self._paints.counts = lambda: state() != before
        at = widget.mapTo(window, at)
        pause, times, sheet = self._random.randint(*_PAUSE_MS), [], self._editor.detail.sheet
        steps = [(pause, QTest.mouseClick)]
        if not self._taps:
            QTest.mouseMove(window.windowHandle(), at)
            steps = [(pause, QTest.mousePress), (_HELD_MS, QTest.mouseRelease)]
        for delay, send in steps:
            due, shown = wait(delay), sheet.unit_id
            self._paints.times.clear()
            send(window.windowHandle(), Qt.MouseButton.LeftButton, pos=at)
            repaint()
            times.append(next(iter(self._paints.times), perf_counter()) - due)
            if (unit := self._editor.selected.unit) and unit.id != shown:
                while unit.id != sheet.unit_id:
                    QApplication.processEvents()
                repaint()
                self.sheets.append(self._paints.times[-1] - due)
        if state() != before:
            self.times[kind].append(max(times))
        if popup := QApplication.activePopupWidget():
            popup.close()


def probe(editor: Editor) -> None:
    player = Player(editor, taps="taps" in sys.argv[3:])
    wait(500)
    for _ in range(int(sys.argv[2])):
        player.play_a_round()
    finish(clicks=player.times, sheets=player.sheets)


if __name__ == "__main__":
    run_program(sys.argv[1], probe)
