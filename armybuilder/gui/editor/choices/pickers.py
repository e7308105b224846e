"""The header's controls for army-wide choices."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from armybuilder.app.document import Document
from armybuilder.engine import SettingView
from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import plain_tooltip
from armybuilder.gui.widgets.layouts import row
from armybuilder.gui.widgets.rows.delegate import draw_text
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.present.editor.choices import (
    MORE,
    Pick,
    last_place,
    more_rows,
    only_place_rows,
)
from armybuilder.roster.model import Roster

FIELD_HEIGHT = 44


def paint_box(
    painter: QPainter, rect: QRect, caption: str, focused: bool, hovered: bool = False
) -> None:
    c = theme.colours()
    fill, edge = c.hover if hovered else c.surface, c.accent if focused else c.faint
    theme.rounded_box(painter, rect, fill, edge, width=1 + focused)
    draw_text(painter, QRect(10, 5, rect.width() - 14, 16), caption, theme.font("caption"), c.muted)


class ChoiceButton(Button):
    """Shows a setting's name and its choice, as a drop-down does."""

    def __init__(self, pick: Pick, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.show_pick(pick)

    def sizeHint(self) -> QSize:
        return QSize(190 if self.pick.wide else 112, FIELD_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(84, FIELD_HEIGHT)

    def show_pick(self, pick: Pick) -> None:
        self.pick = pick
        self.setText(pick.text)
        self.setAccessibleName(f"{pick.caption}: {pick.text}")
        self.setToolTip(plain_tooltip(f"{pick.text}\n{pick.effect}".strip()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, pick = theme.colours(), self.pick
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), pick.caption, self.hasFocus(), self.underMouse())
            line = QRect(10, 21, self.width() - 34, 18)
            font = theme.font("small" if pick.empty else "body")
            draw_text(painter, line, self.text(), font, c.muted if pick.empty else c.text)
            icon, ink = ("error", c.danger) if pick.at_fault else ("chevron-down", c.muted)
            theme.paint_icon(painter, icon, QRect(line.right(), line.y(), 22, 18), ink, 14)


class SettingPickers(QWidget):
    rebuilt = Signal()
    sheet_wanted = Signal(int)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.buttons: dict[tuple[int, int], ChoiceButton] = {}
        self._row = row(spacing=Space.S)
        self.setLayout(self._row)

    def show_picks(self, picks: Sequence[Pick]) -> None:
        wanted = {(pick.setting_id, pick.place): pick for pick in picks}
        if list(wanted) != list(self.buttons):
            self._rebuild(wanted)
        for key, pick in wanted.items():
            if pick != self.buttons[key].pick:
                self.buttons[key].show_pick(pick)

    def open_for(self, setting_id: int) -> bool:
        """Opens the picker of the setting's last choice; False if it has no picker."""
        if found := (setting_id, 0) in self.buttons:
            self._open(setting_id, last_place(self._setting(setting_id)))
        return found

    def _rebuild(self, wanted: dict[tuple[int, int], Pick]) -> None:
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        self.buttons = {
            key: ChoiceButton(pick, partial(self._open, *key)) for key, pick in wanted.items()
        }
        for button in self.buttons.values():
            self._row.addWidget(button)
        self.rebuilt.emit()

    def _setting(self, setting_id: int) -> SettingView:
        return next(each for each in self._document.report.settings if each.id == setting_id)

    def _open(self, setting_id: int, place: int) -> None:
        document, button = self._document, self.buttons[setting_id, place]
        below = button.mapToGlobal(QPoint(0, button.height() + 2))
        if setting_id == MORE:
            rows = more_rows(document.report)
            Picker(self, button.pick.caption, rows, below, self.sheet_wanted.emit)
            return
        setting = self._setting(setting_id)
        if setting.places > 1:
            from armybuilder.gui.editor.choices.dialog import ChoiceDialog

            ChoiceDialog(document, setting, place, button.pick.caption, self).open()
            return

        def take(roster: Roster) -> None:
            document.apply(f"Change {setting.name}", lambda _: roster)

        Picker(self, setting.name, only_place_rows(document.report, setting), below, take)
