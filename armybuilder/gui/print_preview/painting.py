"""Draws a printout's page with Qt, as text and lines, so that a print job is small and sharp."""

from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter, QPen

from armybuilder.outputs.pdf.typeset.fonts import Face, font_file, runs
from armybuilder.outputs.pdf.typeset.marks import (
    DASHES,
    EDGE_WEIGHT,
    NARROWING,
    Box,
    Colour,
    Line,
    Placed,
    Text,
)

# Qt rounds sizes and advances to whole pixels, so text is set large and scaled down.
_FONT_PIXELS = 1000


def paint_marks(painter: QPainter, marks: Iterable[Placed]) -> None:
    """The painter's unit is a point, from the top left of the page."""
    for x, y, mark in sorted(marks, key=lambda placed: isinstance(placed[2], Text)):
        painter.save()
        painter.translate(x, y)
        if isinstance(mark, Box):
            painter.setPen(_pen(mark.edge, EDGE_WEIGHT) if mark.edge else Qt.PenStyle.NoPen)
            painter.setBrush(QColor.fromRgbF(*mark.fill) if mark.fill else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(*mark[:4]), mark.radius, mark.radius)
        elif isinstance(mark, Line):
            pen = _pen(mark.colour, mark.weight)
            if mark.dashed:
                pen.setDashPattern([length / mark.weight for length in DASHES])
            painter.setPen(pen)
            painter.drawLine(QPointF(mark.x1, mark.y1), QPointF(mark.x2, mark.y2))
        elif isinstance(mark, Text):
            _paint_text(painter, mark)
        painter.restore()


def _pen(colour: Colour, weight: float) -> QPen:
    return QPen(QColor.fromRgbF(*colour), weight, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)


def _paint_text(painter: QPainter, text: Text) -> None:
    scale = text.style.size / _FONT_PIXELS
    painter.translate(text.x, text.baseline)
    painter.scale(scale * NARROWING, scale)
    painter.setPen(QColor.fromRgbF(*text.style.colour))
    painter.setFont(_font(text.style.face))
    left = 0.0
    for font, stretch in runs(text.text, text.style.face):
        painter.drawText(QPointF(left, 0), stretch)
        left += font.stringWidth(stretch, _FONT_PIXELS)


@cache
def _font(face: Face) -> QFont:
    font = QFont(
        QFontDatabase.applicationFontFamilies(
            QFontDatabase.addApplicationFontFromData(font_file(face))
        )
    )
    font.setPixelSize(_FONT_PIXELS)
    font.setBold(face is Face.BOLD)
    font.setItalic(face is Face.ITALIC)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Lines were measured with neither kerning nor ligatures.
    font.setKerning(False)
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    return font


def load_fonts() -> None:
    """On the window's thread, before any other paints."""
    for face in Face:
        _font(face)
