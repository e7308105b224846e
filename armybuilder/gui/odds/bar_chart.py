"""A distribution as columns, each with its chance written above it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from armybuilder.gui import theme
from armybuilder.present.odds.wording import percent

_WIDEST_COLUMN = 56


class Column(NamedTuple):
    label: str
    chance: float
    fill: float = 1  # 1 is solid, 0 an outline


class BarChart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.columns: Sequence[Column] = ()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(self.fontMetrics().height() * 5)

    def sizeHint(self) -> QSize:
        return QSize(320, self.fontMetrics().height() * 6)

    def show_columns(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self.setAccessibleDescription(
            ", ".join(f"{column.label}: {percent(column.chance)}" for column in columns)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.columns:
            return
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font("small"))
            metrics = painter.fontMetrics()
            line = metrics.height()
            floor = self.height() - line - 2.5
            step = min(_WIDEST_COLUMN, self.width() / len(self.columns))
            tallest = max(column.chance for column in self.columns) or 1
            # Where columns are narrower than their figures, only some are written.
            every = math.ceil(metrics.horizontalAdvance("00%") / step)
            centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
            for place, column in enumerate(self.columns):
                height = (floor - line - 2) * column.chance / tallest
                bar = QRectF((place + 0.12) * step, floor - height, 0.76 * step, height)
                fill = QColor(colours.accent)
                fill.setAlphaF(column.fill if column.fill in (0, 1) else 0.4)
                painter.setPen(QPen(colours.accent if column.fill else colours.muted, 1))
                painter.setBrush(fill)
                if column.chance:
                    painter.drawRect(bar)
                if place % every:
                    continue
                painter.setPen(colours.muted)
                painter.drawText(QRectF(place * step, floor + 2, step, line), centred, column.label)
                if column.chance:
                    painter.setPen(colours.text)
                    above = QRectF(place * step, bar.top() - line - 1, step, line)
                    painter.drawText(above, centred, percent(column.chance))
            painter.setPen(colours.line)
            painter.drawLine(QPointF(0, floor), QPointF(step * len(self.columns), floor))
