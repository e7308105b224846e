"""Painting the army: each role's name and slots in a gutter, and its units beside it."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFontMetrics, QPainter

from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.rows.delegate import RowDelegate, draw_text
from armybuilder.present.editor.army import ArmyRow, Mark
from armybuilder.present.rows import Row

GUTTER = 116

_LINE = 18
_MARK_STEP = 11
_FIGURE_WIDTH = 48
_ICON_STEP = 20


class ArmyDelegate(RowDelegate):
    _gap = Space.S  # Above a detachment.

    def height(self, row: Row) -> int:
        assert isinstance(row, ArmyRow)
        if row.kind in ("detachment", "heading"):
            return 42
        if row.kind == "more":
            return 52
        return 40 if row.role or (row.detail and row.kind != "slot") else 30

    def paint_row(
        self, painter: QPainter, rect: QRect, row: Row, selected: bool, hovered: bool
    ) -> None:
        assert isinstance(row, ArmyRow)
        if selected and row.kind not in ("unit", "benched"):
            # A range of units passes over the rows between them.
            selected = len(self.view.selectedIndexes()) == 1
        if row.kind in ("detachment", "heading"):
            box = rect.adjusted(Space.S, self._gap, 0, -self._gap // 4)
            theme.rounded_box(painter, box, theme.colours().sunken)
            self.paint_ground(painter, box, selected, hovered and not row.inert)
            self._paint_detachment(painter, box, row)
        elif row.kind == "more":
            box = rect.adjusted(Space.S, Space.M, 0, -Space.S)
            self._paint_opening(painter, box, row, selected, hovered)
        elif row.kind == "benched":
            box = rect.adjusted(Space.S, 1, 0, -1)
            self.paint_ground(painter, box, selected, hovered)
            left = self.action_rects(rect, row)[0].x()
            self._paint_unit(painter, box.adjusted(0, 0, left - box.right(), 0), row)
            self.paint_actions(painter, rect, row, hovered)
        else:
            self._paint_role(painter, rect, row)
            box = rect.adjusted(GUTTER, 1, 0, -1)
            if row.kind == "slot":
                box = QRect(box.x(), box.center().y() - 12, box.width(), 26)
                self._paint_opening(painter, box, row, selected, hovered)
            else:
                self.paint_ground(painter, box, selected, hovered)
                self._paint_unit(painter, box, row)

    def _paint_detachment(self, painter: QPainter, box: QRect, row: ArmyRow) -> None:
        c = theme.colours()
        line = self._paint_ending(painter, box.adjusted(Space.S, 0, -Space.S, 0), row)
        taken = draw_text(painter, line, row.text, theme.font("strong"), c.text)
        line.adjust(taken + Space.S, 1, 0, 0)
        if line.width() > _FIGURE_WIDTH:
            draw_text(painter, line, row.detail, theme.font("small"), c.muted)

    def _paint_unit(self, painter: QPainter, box: QRect, row: ArmyRow) -> None:
        c = theme.colours()
        inner = box.adjusted(Space.S, 0, -Space.S, 0)
        line = QRect(inner.x(), inner.y() + 2, inner.width(), _LINE) if row.detail else inner
        named = self._paint_ending(painter, line, row)
        draw_text(painter, named, row.text, theme.font(), c.text)
        below = line.translated(0, _LINE - 1)
        if row.prime and row.detail:
            place = QRect(below.x(), below.y(), 12, _LINE)
            theme.paint_icon(painter, "star-filled", place, c.accent, 12)
            below.adjust(16, 0, 0, 0)
        draw_text(painter, below, row.detail, theme.font("small"), c.muted)

    def _paint_ending(self, painter: QPainter, line: QRect, row: ArmyRow) -> QRect:
        """Points, and the marks for a problem and a note. Returns the room that is left."""
        c = theme.colours()
        room = QRect(line)
        font = theme.font("strong" if row.kind == "detachment" else "body", figures=True)
        for cell in row.cells:
            taken = draw_text(painter, room, cell.text, font, c.text, right=True)
            room.adjust(0, 0, -max(taken, 26) - Space.XS, 0)
        for icon, tone in ((row.icon, row.icon_tone), ("note" if row.has_note else "", "muted")):
            if icon:
                room.adjust(0, 0, -_ICON_STEP, 0)
                place = QRect(room.right(), room.y(), _ICON_STEP, room.height())
                theme.paint_icon(painter, icon, place, getattr(c, tone), 15)
        return room

    def _paint_opening(
        self, painter: QPainter, box: QRect, row: ArmyRow, selected: bool, hovered: bool
    ) -> None:
        c = theme.colours()
        theme.rounded_box(painter, box, None, c.faint, dashed=True)
        self.paint_ground(painter, box, selected and self.view.hasFocus(), hovered)
        ink = c.accent if hovered or row.kind == "more" else c.muted
        theme.paint_icon(painter, "plus", QRect(box.x() + 6, box.y(), 16, box.height()), ink, 14)
        line = box.adjusted(26, 0, -Space.S, 0)
        taken = draw_text(painter, line, row.text, theme.font(), ink)
        line.adjust(taken + Space.S, 0, 0, 0)
        draw_text(painter, line, row.detail, theme.font("small"), c.muted, right=True)

    def _paint_role(self, painter: QPainter, rect: QRect, row: ArmyRow) -> None:
        if not row.role:
            return
        c, font = theme.colours(), theme.font("small")
        line = QRect(rect.x() + Space.L, rect.y() + 3, GUTTER - Space.L - 2, _LINE)
        draw_text(painter, line, row.role, font, c.muted)
        line.translate(0, _LINE - 2)
        for mark in row.marks:
            _paint_mark(painter, QRect(line.x(), line.y(), _MARK_STEP, _LINE), mark)
            line.adjust(_MARK_STEP + 2 * mark.prime, 0, 0, 0)
        if row.marks:
            line.adjust(3, 0, 0, 0)
        if QFontMetrics(font).horizontalAdvance(row.tally) < line.width():
            over = any(mark.extra for mark in row.marks)
            draw_text(painter, line, row.tally, font, c.danger if over else c.muted)


class CompactDelegate(ArmyDelegate):
    """A line for each unit."""

    _gap = 1

    def height(self, row: Row) -> int:
        return super().height(row) if row.kind == "more" else _LINE - 1

    def _paint_unit(self, painter: QPainter, box: QRect, row: ArmyRow) -> None:
        c = theme.colours()
        line = self._paint_ending(painter, box.adjusted(Space.S, 0, -Space.S, 0), row)
        line.adjust(draw_text(painter, line, row.text, theme.font(), c.text) + Space.S, 0, 0, 0)
        if line.width() > _FIGURE_WIDTH:
            draw_text(painter, line, row.detail, theme.font("small"), c.muted)

    def _paint_role(self, painter: QPainter, rect: QRect, row: ArmyRow) -> None:
        line = QRect(rect.x() + Space.L, rect.y(), GUTTER - Space.L - 2, rect.height())
        draw_text(painter, line, row.role, theme.font("small"), theme.colours().muted)


def _paint_mark(painter: QPainter, place: QRect, mark: Mark) -> None:
    c = theme.colours()
    if mark.extra:
        theme.paint_icon(painter, "close", place, c.danger, 12)
    elif mark.prime:
        icon = "star-filled" if mark.filled else "star"
        theme.paint_icon(painter, icon, place, c.accent if mark.filled else c.muted, 13)
    else:
        box = QRect(place.x(), place.center().y() - 3, 8, 8)
        fill, edge = (c.accent, None) if mark.filled else (None, c.outline)
        theme.rounded_box(painter, box, fill, edge, radius=2)
