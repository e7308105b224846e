"""Rows, columns, cards, dividers and splitters."""

from typing import Final, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from armybuilder.gui import theme
from armybuilder.gui.theme import Space

STRETCH: Final = -1

Item = QWidget | QLayout | int
Margins = int | tuple[int, int, int, int]
_Box = TypeVar("_Box", bound=QBoxLayout)


def _fill(
    box: _Box, items: tuple[Item, ...], spacing: int, margins: Margins, grow: Item | None
) -> _Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for item in items:
        if isinstance(item, QWidget):
            box.addWidget(item, int(item is grow))
        elif isinstance(item, QLayout):
            box.addLayout(item, int(item is grow))
        elif item == STRETCH:
            box.addStretch(1)
        else:
            box.addSpacing(item)
    return box


def row(
    *items: Item, spacing: int = Space.S, margins: Margins = 0, grow: Item | None = None
) -> QHBoxLayout:
    """A number among the items is a gap; `grow` is the item that takes the spare room."""
    return _fill(QHBoxLayout(), items, spacing, margins, grow)


def column(
    *items: Item, spacing: int = Space.S, margins: Margins = 0, grow: Item | None = None
) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margins, grow)


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    """Leaves room for the title bar."""
    room = window.screen().availableSize()
    window.resize(min(width, room.width()), min(height, room.height() - 30))


class Card(QWidget):
    """A rounded panel. `ground` names one of the theme's colours."""

    def __init__(
        self, layout: QLayout | None = None, ground: str = "surface", parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self._ground = ground
        if layout is not None:
            self.setLayout(layout)

    def set_ground(self, ground: str) -> None:
        self._ground = ground
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.colours()
        with QPainter(self) as painter:
            edge = c.line if self._ground == "surface" else None
            theme.rounded_box(painter, self.rect(), getattr(c, self._ground), edge)


def list_card(rows: QWidget) -> Card:
    """Its margins keep the rows clear of the border and the rounded corners."""
    return Card(column(rows, margins=(1, Space.XS, 1, Space.XS)))


def give_plain_viewport(area: QAbstractScrollArea) -> QWidget:
    """Asked for Qt's own, PySide loads every kind of widget to tell which it is, which is slow."""
    area.setViewport(viewport := QWidget())
    viewport.setBackgroundRole(QPalette.ColorRole.Base)
    viewport.setAutoFillBackground(True)
    return viewport


class Scroller(QScrollArea):
    """A column that wraps to the width that it is given."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)

    def show_layout(self, layout: QLayout) -> None:
        # One of its buttons may be what asked for this.
        if old := self.takeWidget():
            old.deleteLater()
        content = QWidget()
        content.setLayout(layout)
        self.setWidget(content)
        content.setAutoFillBackground(False)


class Divider(QFrame):
    def __init__(self, orientation: Qt.Orientation = Qt.Orientation.Horizontal) -> None:
        super().__init__()
        if orientation == Qt.Orientation.Horizontal:
            self.setFixedHeight(1)
        else:
            self.setFixedWidth(1)


class Splitter(QSplitter):
    def __init__(self, *panes: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self.setHandleWidth(Space.S)
        for pane in panes:
            self.addWidget(pane)
