"""The heading of something that folds: a list of options, or a rule."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from armybuilder.gui import theme
from armybuilder.gui.richtext.page import page_of
from armybuilder.gui.sheet.rows.base import (
    ICON,
    LINE_HEIGHT,
    PADDING,
    TEXT_LEFT,
    Host,
    draw_focus,
    draw_text,
    text_width,
)
from armybuilder.gui.widgets.buttons import Button
from armybuilder.present.sheet.lines import FoldLine, Key, Line, Part

_ABOVE = 6


class FoldRow(QAbstractButton):
    def __init__(self, host: Host, parent: QWidget) -> None:
        super().__init__(parent)
        self._host = host
        self._text_width = self._aside_right = 0
        self.line = FoldLine(key=Key(Part.CONTROL), name="", open=False)
        self.compare: Button | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._toggle)

    def fit(self, line: Line, width: int) -> int:
        assert isinstance(line, FoldLine)
        self.line = line
        self._aside_right = width - PADDING
        if line.comparable:
            self.compare = self.compare or self._compare_button()
            button = self.compare.sizeHint().width()
            self.compare.setGeometry(width - button, 0, button, LINE_HEIGHT)
            self._aside_right -= button
        if self.compare:
            self.compare.setVisible(line.comparable)
        self._text_width = self._aside_right - text_width(line.aside, "small") - TEXT_LEFT - PADDING
        page = page_of(line.html, self._text_width)
        self.setAccessibleName(f"{page.text}, {'unfolded' if line.open else 'folded'}")
        self.setAccessibleDescription(line.aside)
        return page.height + _ABOVE + (_ABOVE if line.banded else 0 if line.open else 3)

    def stops(self) -> list[QWidget]:
        return [self, self.compare] if self.compare and self.line.comparable else [self]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        toward = Qt.Key.Key_Left if self.line.open else Qt.Key.Key_Right
        if event.key() in (toward, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._toggle()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, line = theme.colours(), self.line
        ground = c.hover if self.underMouse() else c.sunken if line.banded else None
        with QPainter(self) as painter:
            theme.rounded_box(painter, self.rect().adjusted(1, 1, -1, -1), ground, radius=5)
            chevron = "chevron-down" if line.open else "chevron-right"
            theme.paint_icon(painter, chevron, QRect(PADDING, _ABOVE, ICON, ICON), c.muted, 14)
            page_of(line.html, self._text_width).paint(painter, QPoint(TEXT_LEFT, _ABOVE))
            first_line = QRect(0, 0, self._aside_right, LINE_HEIGHT)
            draw_text(painter, first_line, line.aside, "small", c.accent)
            draw_focus(painter, self)

    def _toggle(self) -> None:
        self._host.toggle(self.line.key)

    def _compare_button(self) -> Button:
        button = Button("Compare", kind="link", icon="chart")
        button.setParent(self)
        button.setAccessibleName(f"Compare: {self.line.name}")
        button.setToolTip("The odds of each of these weapons against a target")
        button.clicked.connect(self._compare)
        return button

    def _compare(self) -> None:
        self._host.compare(self.line.key)
