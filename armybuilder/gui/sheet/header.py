"""The top of a sheet, which stays in sight: name, role, points and problems."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLineEdit, QWidget

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Problem, Severity, UnitView
from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button, IconButton
from armybuilder.gui.widgets.labels import ElidedLabel, Label, plain_tooltip
from armybuilder.gui.widgets.layouts import column, row

_LONGEST_NAME = 200


class NameField(QLineEdit):
    """The unit's title, over which the player types a name of their own."""

    def __init__(self) -> None:
        super().__init__()
        self.setFont(theme.font("title"))
        self.setFrame(False)
        self.setMaxLength(_LONGEST_NAME)
        self.setAccessibleName("Your name for this unit")
        self.setToolTip("Type a name of your own")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setTextMargins(2, 0, Space.XL, 0)
        self._recolour()
        theme.signals().changed.connect(self._recolour)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isReadOnly():
            return
        c = theme.colours()
        with QPainter(self) as painter:
            if self.hasFocus():
                theme.rounded_box(painter, self.rect(), None, c.accent, width=2)
                return
            if self.underMouse():
                theme.rounded_box(painter, self.rect(), None, c.line)
            text = self.fontMetrics().horizontalAdvance(self.text() or self.placeholderText())
            left = min(text + Space.L, self.width() - Space.XL)
            theme.paint_icon(painter, "edit", QRect(left, 0, 16, self.height()), c.muted, 14)

    def _recolour(self) -> None:
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.PlaceholderText, theme.colours().text)
        self.setPalette(palette)


class ProblemButton(Button):
    def __init__(self) -> None:
        super().__init__("", kind="link", icon="error")
        self._grave = True

    def show_problems(self, problems: Sequence[Problem]) -> None:
        self._grave = any(problem.severity is Severity.ERROR for problem in problems)
        self.set_icon("error" if self._grave else "warning")
        self.setText(f"{len(problems)} problem{'s' * (len(problems) != 1)}")
        self.setVisible(bool(problems))

    def _colours(self) -> tuple[QColor | None, QColor | None, QColor]:
        c = theme.colours()
        ground, ink = (c.danger_soft, c.danger) if self._grave else (c.warning_soft, c.warning)
        return ground if self.underMouse() else None, None, ink


class Header(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name = NameField()
        self.points = Label(style="title", figures=True)
        self.about = ElidedLabel(style="small", tone="muted")
        self.problems = ProblemButton()
        self.find_option = IconButton("search", "Find an option")
        self.find_option.setShortcut("Ctrl+Shift+F")
        self.print_card = IconButton("print", "Print this unit's card")
        self.about.setMinimumHeight(self.print_card.height())
        self._tools = QWidget()
        self._tool_row = row(self.find_option, self.print_card, spacing=0)
        self._tools.setLayout(self._tool_row)
        first = row(self.name, self.points, Space.XS, grow=self.name)
        second = row(Space.S, self.about, self.problems, self._tools, spacing=0, grow=self.about)
        self.setLayout(column(first, second, spacing=0, margins=(Space.S, Space.S, Space.M, 2)))

    def add_action(self, button: QWidget) -> None:
        last = self._tool_row.itemAt(self._tool_row.count() - 1)
        self._tool_row.addWidget(button)
        if last and (before := last.widget()):
            QWidget.setTabOrder(before, button)

    def show_unit(self, unit: UnitView, problems: Sequence[Problem], is_setting: bool) -> None:
        if self.name.text() != unit.custom_name:
            self.name.setText(unit.custom_name)
            self.name.setCursorPosition(0)
        self.name.setPlaceholderText(unit.name)
        self.name.setReadOnly(is_setting)
        self.points.setText(
            f"{show_number(unit.points)} pts" if unit.points or not is_setting else ""
        )
        self.points.setToolTip(plain_tooltip("\n".join(map(str, unit.parts))))
        models = unit.model_count
        about = (
            unit.name if unit.custom_name else "",
            "For the whole army" if is_setting else unit.role,
            f"{models} model{'s' * (models != 1)}" if models else "",
            f"Prime: {unit.prime}" if unit.prime else "",
        )
        self.about.setText(" · ".join(filter(None, about)))
        self.problems.show_problems(problems)
        self._tools.setVisible(not is_setting)
