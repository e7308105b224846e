"""Says what dropping a unit on another would do."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from armybuilder.app.editing.riding import Pairing
from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.rows.view import RowList


def paint_pairing(view: RowList, pairing: Pairing) -> None:
    colours, frame = theme.colours(), view.rect_of(pairing.partner_id).adjusted(6, 1, -2, -1)
    with QPainter(view.viewport()) as painter:
        theme.rounded_box(painter, frame, colours.accent_soft, colours.accent, width=2)
        painter.setFont(theme.font("strong"))
        painter.setPen(colours.text)
        room = frame.adjusted(Space.M, 0, -Space.M, 0)
        text = painter.fontMetrics().elidedText(
            pairing.label, Qt.TextElideMode.ElideRight, room.width()
        )
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
