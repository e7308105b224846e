"""The top of a sheet, which stays in sight: name, role, points and problems."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.commands import CommandButton
from armybuilder.gui.widgets.fields import TextField
from armybuilder.gui.widgets.labels import ElidedLabel, Label, plain_tooltip
from armybuilder.gui.widgets.layouts import column, row
from armybuilder.gui.widgets.rows.delegate import draw_text
from armybuilder.present.sheet.summary import Title
from armybuilder.present.tones import Tone

_LONGEST_NAME = 200
_COMMANDS = ("find option", "locked", "card", "move", "duplicate", "remove")


class NameField(TextField):
    """The unit's title, over which the player types a name of their own."""

    def __init__(self) -> None:
        super().__init__("Your name for this unit")
        self.setFont(theme.font("title"))
        self.setFrame(False)
        self.setMaxLength(_LONGEST_NAME)
        self.setToolTip("Type a name of your own")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setTextMargins(2, 0, Space.XL, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        c, name = theme.colours(), self.text() or self.accessibleDescription()
        with QPainter(self) as painter:
            if not self.text():
                # As a placeholder it would be grey.
                room = self.rect().adjusted(Space.S, 0, -Space.XL, 0)
                draw_text(painter, room, name, self.font(), c.muted if self.hasFocus() else c.text)
            if self.isReadOnly():
                return
            if self.hasFocus():
                theme.rounded_box(painter, self.rect(), None, c.accent, width=2)
                return
            if self.underMouse():
                theme.rounded_box(painter, self.rect(), None, c.line)
            text = self.fontMetrics().horizontalAdvance(name)
            left = min(text + Space.L, self.width() - Space.XL)
            theme.paint_icon(painter, "edit", QRect(left, 0, 16, self.height()), c.muted, 14)


class Header(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name = NameField()
        self.points = Label(style="title", figures=True)
        self.about = ElidedLabel(style="small", tone="muted")
        self.problems = Button("Problems", kind="link", icon="error")
        self.tools = {command: icon_button(command) for command in _COMMANDS}
        self.tools["locked"].setCheckable(True)
        self.about.setMinimumHeight(self.tools["locked"].height())
        self._tools = QWidget()
        self._tools.setLayout(row(*self.tools.values(), spacing=0))
        self._shown: Title | None = None
        first = row(self.name, self.points, Space.XS, grow=self.name)
        second = row(Space.S, self.about, self.problems, self._tools, spacing=0, grow=self.about)
        self.setLayout(column(first, second, spacing=0, margins=(Space.S, Space.S, Space.M, 2)))

    def show_title(self, title: Title) -> None:
        self.name.show_text(title.custom_name)
        if title == self._shown:
            return
        self._shown = title
        self.name.setAccessibleDescription(title.name)
        self.name.update()
        self.name.setReadOnly(title.is_setting)
        self.points.setText(title.points)
        self.points.setToolTip(plain_tooltip(title.parts))
        self.about.setText(title.about)
        self.problems.setVisible(bool(title.problems))
        if title.problems:
            self.problems.setText(title.problems)
            icon: tuple[str, Tone] = ("error", "danger") if title.grave else ("warning", "warning")
            self.problems.setIcon(theme.icon(*icon))
        self._tools.setVisible(not title.is_setting)


def icon_button(command_id: str) -> CommandButton:
    button = CommandButton(command_id, "quiet", text="")
    button.setFixedSize(theme.CONTROL_HEIGHT, theme.CONTROL_HEIGHT)
    return button
