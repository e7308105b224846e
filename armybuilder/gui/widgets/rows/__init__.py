"""Lists of painted rows that update in place, keeping their focus and scroll position."""

from armybuilder.gui.widgets.rows.delegate import RowDelegate, draw_text
from armybuilder.gui.widgets.rows.model import Action, Cell, Row, heading, remark
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.gui.widgets.rows.view import RowList

__all__ = [
    "Action",
    "Cell",
    "Picker",
    "Row",
    "RowDelegate",
    "RowList",
    "draw_text",
    "heading",
    "remark",
]
