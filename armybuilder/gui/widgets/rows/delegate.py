"""Painting a row: an icon, a name over its detail, columns, and buttons."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractItemDelegate

from armybuilder.app.commands import ROW_COMMANDS
from armybuilder.gui import theme
from armybuilder.gui.look.colours import DARK, LIGHT
from armybuilder.gui.theme import Space, TextStyle
from armybuilder.gui.widgets.rows.model import Index, RowsView
from armybuilder.present.rows import Cell, Row

LINE = 18
ACTION_WIDTH = 26

_ICON_WIDTH = 24
_MOST_PICTURES = 64
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_WRAPPED = int(Qt.TextFlag.TextWordWrap)


def draw_text(
    painter: QPainter, rect: QRect, text: str, font: QFont, colour: QColor, right: bool = False
) -> int:
    """One line, cut short if need be. Returns the width that it took."""
    painter.setFont(font)
    painter.setPen(colour)
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, _RIGHT if right else _LEFT, text)
    return metrics.horizontalAdvance(text)


class RowDelegate(QAbstractItemDelegate):
    """With `wrap`, names and details take as many lines as they need."""

    def __init__(
        self, view: RowsView, *, wrap: bool = False, padding: int = 5, style: TextStyle = "body"
    ) -> None:
        super().__init__(view)
        self.view = view
        self._wrap, self._padding, self._style = wrap, padding, style
        self._picture: Callable[..., QPixmap] | None = None

    def keep_pictures(self) -> None:
        """For a list on a Card that is repainted often, with most of its rows unchanged."""
        self._picture = lru_cache(maxsize=_MOST_PICTURES)(self._draw_picture)
        # Nothing behind it then needs painting.
        self.view.viewport().setAutoFillBackground(True)

    def sizeHint(self, option: Any, index: Index) -> QSize:
        return QSize(1, self.height(self.view.rows[index.row()]))

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        # Asking the option for these would cost a start the loading of QStyle's enums.
        selected = self.view.selectionModel().isSelected(index)
        hovered = index.row() == self.view.pointed
        row, rect = self.view.rows[index.row()], option.rect
        scale = self.view.devicePixelRatioF()
        # A picture placed between two of the screen's pixels would blur.
        if self._picture and scale.is_integer() and not (selected or hovered):
            look = rect.width(), rect.height(), int(scale), theme.colours() is DARK
            painter.drawPixmap(rect.topLeft(), self._picture(row.look, *look))
        else:
            self.paint_row(painter, rect, row, selected, hovered)

    def height(self, row: Row) -> int:
        if row.kind == "heading":
            return LINE + 14
        if not (self._wrap or row.kind == "remark"):
            return 2 * self._padding + LINE + (LINE - 2 if row.detail else 0)
        width = self._text_rect(self.view.viewport().rect(), row).width()
        name, detail = _height(row.text, self._style, width), _height(row.detail, "small", width)
        return 2 * self._padding + name + detail

    def action_rects(self, rect: QRect, row: Row) -> list[QRect]:
        left = rect.right() - Space.S - ACTION_WIDTH * len(row.actions)
        top = rect.center().y() - ACTION_WIDTH // 2 + 1
        return [
            QRect(left + place * ACTION_WIDTH, top, ACTION_WIDTH, ACTION_WIDTH)
            for place in range(len(row.actions))
        ]

    def paint_ground(self, painter: QPainter, box: QRect, selected: bool, hovered: bool) -> None:
        c = theme.colours()
        focused = selected and self.view.hasFocus()
        if focused or (selected and self.view.keeps_selection):
            theme.rounded_box(painter, box, c.accent_soft, c.accent if focused else None)
        elif hovered:
            theme.rounded_box(painter, box, c.hover)

    def paint_row(
        self, painter: QPainter, rect: QRect, row: Row, selected: bool, hovered: bool
    ) -> None:
        c = theme.colours()
        if row.kind == "heading":
            line = rect.adjusted(Space.M, 10, -Space.M, -2)
            for cell in row.cells:
                aside = theme.font("small")
                taken = draw_text(painter, line, cell.text, aside, c.tone(cell.tone), right=True)
                line.adjust(0, 0, -taken - Space.S, 0)
            draw_text(painter, line, row.text, theme.font("caption"), c.muted)
            return
        if not row.inert:
            self.paint_ground(painter, rect.adjusted(Space.XS, 0, -Space.XS, 0), selected, hovered)
        room = self._text_rect(rect, row)
        line = QRect(room.x(), room.y(), room.width(), LINE)
        if row.icon:
            place = QRect(room.x() - _ICON_WIDTH, room.y(), 16, LINE)
            theme.paint_icon(painter, row.icon, place, c.tone(row.icon_tone))
        ink = c.muted if row.dimmed else c.text
        parts: tuple[tuple[str, TextStyle, QColor], ...] = (
            (row.text, self._style, ink),
            (row.detail, "small", c.muted),
        )
        for text, style, colour in parts:
            if self._wrap or row.kind == "remark":
                painter.setFont(theme.font(style))
                painter.setPen(colour)
                painter.drawText(room.adjusted(0, 1, 0, 2), _WRAPPED, text)
                room.translate(0, _height(text, style, room.width()))
            else:
                room.setHeight(LINE)
                draw_text(painter, room, text, theme.font(style), colour)
                room.translate(0, LINE - 1)
        self._paint_cells(painter, rect, line, row)
        self.paint_actions(painter, rect, row, hovered)

    def paint_actions(self, painter: QPainter, rect: QRect, row: Row, hovered: bool) -> None:
        ink = theme.colours().accent if hovered else theme.colours().muted
        for command_id, place in zip(row.actions, self.action_rects(rect, row), strict=True):
            theme.paint_icon(painter, ROW_COMMANDS[command_id].icon, place, ink)

    def _draw_picture(self, row: Row, width: int, height: int, scale: int, dark: bool) -> QPixmap:
        picture = QPixmap(width * scale, height * scale)
        picture.setDevicePixelRatio(scale)
        picture.fill((DARK if dark else LIGHT).surface)
        with QPainter(picture) as painter:
            self.paint_row(painter, QRect(0, 0, width, height), row, False, False)
        return picture

    def _paint_cells(self, painter: QPainter, rect: QRect, line: QRect, row: Row) -> None:
        left = line.right() + 1
        top, height = (line.y(), LINE) if self._wrap else (rect.y(), rect.height())
        for cell in row.cells:
            place = QRect(left + Space.S, top, _width(cell) - Space.S, height)
            left += _width(cell)
            ink = theme.colours().tone(cell.tone)
            if not cell.figure:
                place.adjust(Space.L, 0, 0, 0)
            if cell.icon:
                theme.paint_icon(painter, cell.icon, QRect(place.x(), top, 16, height), ink)
                place.adjust(22, 0, 0, 0)
            draw_text(painter, place, cell.text, theme.font(figures=cell.figure), ink, cell.figure)

    def _text_rect(self, rect: QRect, row: Row) -> QRect:
        right = sum(map(_width, row.cells)) + ACTION_WIDTH * len(row.actions)
        left = _ICON_WIDTH if row.icon else 0
        return rect.adjusted(Space.M + left, self._padding, -Space.M - right, -self._padding)


@lru_cache(maxsize=1024)
def _height(text: str, style: TextStyle, width: int) -> int:
    room = QRect(0, 0, max(1, width), 10_000)
    metrics = QFontMetrics(theme.font(style))
    return metrics.boundingRect(room, _WRAPPED, text).height() + 2 if text else 0


@lru_cache(maxsize=1024)
def _width(cell: Cell) -> int:
    if cell.width:
        return cell.width
    return QFontMetrics(theme.font(figures=True)).horizontalAdvance(cell.text) + Space.S + 2
