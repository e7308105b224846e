"""The header's controls for army-wide choices."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from armybuilder.app.document import Document
from armybuilder.engine import Choice, SettingView, evaluate
from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import plain_tooltip
from armybuilder.gui.widgets.layouts import row
from armybuilder.gui.widgets.rows.delegate import draw_text
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.present.editor.choices import (
    effect_summary,
    header_settings,
    offered,
    taken,
    with_choice_at,
)
from armybuilder.present.editor.wording import capitalised
from armybuilder.present.rows import Row
from armybuilder.present.wording import counted

FIELD_HEIGHT = 44

_ORDINALS = ("", "Second ")


def paint_box(
    painter: QPainter, rect: QRect, caption: str, focused: bool, hovered: bool = False
) -> None:
    c = theme.colours()
    fill, edge = c.hover if hovered else c.surface, c.accent if focused else c.faint
    theme.rounded_box(painter, rect, fill, edge, width=1 + focused)
    draw_text(painter, QRect(10, 5, rect.width() - 14, 16), caption, theme.font("caption"), c.muted)


class ChoiceButton(Button):
    """Shows a setting's name and its choice, as a drop-down does."""

    def __init__(self, caption: str, wide: bool, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click)
        self.caption = caption
        self._width = 190 if wide else 112
        self._empty = self._at_fault = False
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self._width, FIELD_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(84, FIELD_HEIGHT)

    def show_choice(self, choice: Choice | None, otherwise: str, at_fault: bool) -> None:
        self._empty, self._at_fault = choice is None, at_fault
        self.setText(choice.name if choice else otherwise)
        self.setAccessibleName(f"{self.caption}: {self.text()}")
        effect = effect_summary(choice) if choice else ""
        self.setToolTip(plain_tooltip(f"{self.text()}\n{effect}".strip()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.colours()
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), self.caption, self.hasFocus(), self.underMouse())
            line = QRect(10, 21, self.width() - 34, 18)
            font = theme.font("small" if self._empty else "body")
            draw_text(painter, line, self.text(), font, c.muted if self._empty else c.text)
            icon, ink = ("error", c.danger) if self._at_fault else ("chevron-down", c.muted)
            theme.paint_icon(painter, icon, QRect(line.right(), line.y(), 22, 18), ink, 14)


class SettingPickers(QWidget):
    rebuilt = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.buttons: dict[tuple[int, int], ChoiceButton] = {}
        self._row = row(spacing=Space.S)
        self.setLayout(self._row)

    def refresh(self) -> None:
        report = self._document.report
        wanted = {
            (setting.id, place): setting
            for setting in header_settings(report)
            for place in range(setting.places)
        }
        captions = [_ORDINALS[place] + setting.name for (_, place), setting in wanted.items()]
        if list(zip(wanted, captions, strict=True)) != [
            (key, button.caption) for key, button in self.buttons.items()
        ]:
            self._rebuild(wanted, captions)
        at_fault = {problem.at for problem in report.problems if problem.severity == "error"}
        for (setting_id, place), setting in wanted.items():
            held = taken(setting)
            barred = capitalised(setting.why_no_more) if place else ""
            self.buttons[setting_id, place].show_choice(
                held[place] if place < len(held) else None,
                barred or "None",
                setting_id in at_fault and place == min(max(len(held), 1), setting.places) - 1,
            )

    def open_for(self, setting_id: int) -> bool:
        """Opens the picker of the setting's last choice; False if it has no picker."""
        setting = self._setting(setting_id)
        if setting and (setting_id, 0) in self.buttons:
            self._open(setting_id, min(max(len(taken(setting)), 1), setting.places) - 1)
        return (setting_id, 0) in self.buttons

    def _rebuild(self, wanted: dict[tuple[int, int], SettingView], captions: list[str]) -> None:
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        self.buttons = {
            key: ChoiceButton(caption, setting.places > 1, partial(self._open, *key))
            for (key, setting), caption in zip(wanted.items(), captions, strict=True)
        }
        for button in self.buttons.values():
            self._row.addWidget(button)
        self.rebuilt.emit()

    def _setting(self, setting_id: int) -> SettingView | None:
        return next((s for s in self._document.report.settings if s.id == setting_id), None)

    def _open(self, setting_id: int, place: int) -> None:
        setting, button = self._setting(setting_id), self.buttons[setting_id, place]
        assert setting
        if setting.places > 1:
            from armybuilder.gui.editor.choices.dialog import ChoiceDialog

            ChoiceDialog(self._document, setting, place, button.caption, self).open()
            return
        rows = [self._short_row(setting, choice) for choice in offered(setting)]
        group = setting.group
        if group and not group.least and not any(choice.standard for choice in setting.choices):
            rows.append(self._short_row(setting, None))
        Picker(self, setting.name, rows, button.mapToGlobal(QPoint(0, button.height() + 2)))

    def _short_row(self, setting: SettingView, choice: Choice | None) -> Row:
        report = self._document.report
        roster = with_choice_at(report, setting, 0, choice)
        after = evaluate(roster, report.catalogue).problems
        caused = [problem.message for problem in after if problem not in report.problems]
        warning = f"Would cause {counted(len(caused), 'problem')}. {caused[0]}" if caused else ""
        current = bool(choice.count) if choice else not taken(setting)
        return Row(
            choice.path if choice else "None",
            choice.name if choice else "None",
            "\n".join(filter(None, (effect_summary(choice) if choice else "", warning))),
            icon="radio-on" if current else "radio-off",
            icon_tone="accent" if current else "muted",
            value=partial(self._document.apply, f"Change {setting.name}", lambda _: roster),
        )
