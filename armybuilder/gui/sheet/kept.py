"""Rows and their pictures, kept from one edit to the next."""

from functools import lru_cache

from PySide6.QtGui import QPainter, QPixmap

from armybuilder.gui import theme
from armybuilder.gui.sheet.option import OptionRow
from armybuilder.gui.sheet.rows import FoldRow, SheetRow, TextRow
from armybuilder.present.sheet.lines import FoldLine, Line, OptionLine, TextLine


@lru_cache(maxsize=400)
def row_of(line: Line, width: int, styles: str) -> SheetRow:
    """Shared, since most of a sheet is unchanged by an edit and many units read alike."""
    if isinstance(line, OptionLine):
        return OptionRow(line, width)
    if isinstance(line, FoldLine):
        return FoldRow(line, width)
    return TextRow(line, width) if isinstance(line, TextLine) else SheetRow(line, width)


@lru_cache(maxsize=48)
def picture_of(row: SheetRow, scale: int) -> QPixmap:
    """Rich text is slow to draw, and an edit often only moves it."""
    picture = QPixmap(row.width * scale, row.height * scale)
    picture.setDevicePixelRatio(scale)
    picture.fill(theme.colours().surface)
    with QPainter(picture) as painter:
        row.paint(painter, None)
    return picture
