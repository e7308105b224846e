"""The table seen from above, with a dot for every place where the marker's centre may land."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from armybuilder.gui import theme
from armybuilder.gui.look.colours import Colours
from armybuilder.odds.coverage import base_radius
from armybuilder.odds.ordnance import Shell
from armybuilder.odds.scatter import Landing

_SHOTS = 216  # Three dice's worth, so that most rings get a whole number of dots.
_DOT = 2.6
_GHOST_DIRECTION = -math.pi / 5


class ScatterPlot(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._landing: Landing | None = None
        self._shell = Shell()
        self._inches = 1.0
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 160)

    def show_landing(self, landing: Landing | None, shell: Shell, farthest: int) -> None:
        """`farthest` sets the scale, so that two plots can share one."""
        self._landing, self._shell = landing, shell
        self._inches = max(farthest, float(base_radius(shell.base_mm)) + shell.marker) + 0.5
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        scale = min(self.width(), self.height()) / 2 / self._inches
        centre = QRectF(self.rect()).center()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_ruler(painter, colours, scale)
            painter.translate(centre)
            if self._landing:
                self._draw_markers(painter, colours, scale, self._landing)
            base = float(base_radius(self._shell.base_mm)) * scale
            painter.setPen(QPen(colours.text, 1.2))
            painter.setBrush(_faded(colours.text, 0.25))
            painter.drawEllipse(QPointF(), base, base)
            if self._landing:
                self._draw_dots(painter, colours, scale, self._landing)

    def _draw_ruler(self, painter: QPainter, colours: Colours, scale: float) -> None:
        floor, length = self.height() - 4.5, 3 * scale
        painter.setPen(colours.muted)
        painter.drawLine(QPointF(1, floor), QPointF(1 + length, floor))
        for inch in range(4):
            painter.drawLine(QPointF(1 + inch * scale, floor), QPointF(1 + inch * scale, floor - 4))
        painter.drawText(QPointF(length + 7, floor + 2), '3"')

    def _draw_markers(
        self, painter: QPainter, colours: Colours, scale: float, landing: Landing
    ) -> None:
        """Where it is aimed, and as far off as it can be while still touching the model."""
        radius = self._shell.marker / 2 * scale
        painter.setPen(QPen(colours.accent, 1.2))
        painter.setBrush(_faded(colours.accent, 0.14))
        painter.drawEllipse(QPointF(), radius, radius)
        if farthest := max((moved for moved, hit in landing.hit_at.items() if hit), default=0):
            painter.setPen(QPen(colours.accent, 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(_towards(_GHOST_DIRECTION, farthest * scale), radius, radius)

    def _draw_dots(
        self, painter: QPainter, colours: Colours, scale: float, landing: Landing
    ) -> None:
        for moved, chance in landing.distances.items():
            hit = landing.hit_at[moved]
            painter.setPen(colours.line)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(), moved * scale, moved * scale)
            painter.setPen(QPen(colours.accent if hit else colours.muted, 1))
            painter.setBrush(_faded(colours.accent, 0.4 if 0 < hit < 1 else float(hit)))
            if not moved:
                painter.drawEllipse(QPointF(), 1.6 * _DOT, 1.6 * _DOT)
                continue
            dots = max(1, round(chance * _SHOTS))
            for dot in range(dots):
                turn = _GHOST_DIRECTION + math.tau * dot / dots
                painter.drawEllipse(_towards(turn, moved * scale), _DOT, _DOT)


def _towards(direction: float, distance: float) -> QPointF:
    return QPointF(math.cos(direction), math.sin(direction)) * distance


def _faded(colour: QColor, opacity: float) -> QColor:
    faded = QColor(colour)
    faded.setAlphaF(opacity)
    return faded
