"""The drawings of resources/icons, tinted with the theme's colours when painted."""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from armybuilder.files.folders import bundled_folder
from armybuilder.gui.theme.current import colours
from armybuilder.gui.theme.tokens import Tone


@lru_cache(maxsize=512)
def _pixmap(name: str, colour: str, side: int) -> QPixmap:
    drawing = (bundled_folder("resources") / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing.replace(b"currentColor", colour.encode())).render(painter)
    return pixmap


def paint_icon(painter: QPainter, name: str, rect: QRect, colour: QColor, size: int = 16) -> None:
    """Paint an icon in the middle of `rect`."""
    side = round(size * painter.device().devicePixelRatioF())
    left = rect.x() + (rect.width() - size) // 2
    top = rect.y() + (rect.height() - size) // 2
    pixmap = _pixmap(name, colour.name(), side)
    painter.drawPixmap(QRectF(left, top, size, size), pixmap, QRectF(0, 0, side, side))


class _TintedEngine(QIconEngine):
    def __init__(self, name: str, tone: Tone) -> None:
        super().__init__()
        self._name = name
        self._tone = tone

    def _colour(self, mode: QIcon.Mode) -> QColor:
        return colours().disabled if mode == QIcon.Mode.Disabled else colours().tone(self._tone)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        paint_icon(painter, self._name, rect, self._colour(mode), min(rect.width(), rect.height()))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        side = max(1, min(size.width(), size.height()))
        return QPixmap(_pixmap(self._name, self._colour(mode).name(), side))

    def clone(self) -> QIconEngine:
        return _TintedEngine(self._name, self._tone)


@cache
def icon(name: str, tone: Tone = "text") -> QIcon:
    """An icon that follows the theme by itself."""
    return QIcon(_TintedEngine(name, tone))


def app_icon() -> QIcon:
    made = QIcon()
    for side in (32, 128):
        made.addPixmap(_pixmap("app", "", side))
    return made
