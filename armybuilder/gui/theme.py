"""The look of the app: colours, type, spacing and icons, in light and dark."""

from functools import cache, lru_cache
from typing import Final, Literal, get_args

from PySide6.QtCore import QObject, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QIconEngine, QPainter, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QToolTip

from armybuilder.files.folders import bundled_folder
from armybuilder.gui.look.colours import DARK, LIGHT, Colours
from armybuilder.gui.look.styling import palette, style_sheet
from armybuilder.gui.look.typeface import FAMILY, load_typeface
from armybuilder.present.tones import Tone

Mode = Literal["system", "light", "dark"]
TextStyle = Literal["display", "title", "heading", "strong", "body", "small", "caption"]

MODES: tuple[Mode, ...] = get_args(Mode)
SETTING = "theme"
# For the application. `setStyle` would cost a start the loading of QStyle's enums.
ARGUMENTS: Final = ["armybuilder", "-style", "Fusion"]
RADIUS: Final = 6
CONTROL_HEIGHT: Final = 28
TIP_MS: Final = 120_000  # For a tip that is read, such as a rule.

_SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}
# Pixels, which unlike points are the same size on macOS as elsewhere.
_SCALE: dict[TextStyle, tuple[int, bool]] = {
    "display": (24, True),
    "title": (18, True),
    "heading": (14, True),
    "strong": (13, True),
    "body": (13, False),
    "small": (12, False),
    "caption": (11, True),
}


class Space:
    XS: Final = 4
    S: Final = 8
    M: Final = 12
    L: Final = 16
    XL: Final = 24


class Signals(QObject):
    changed = Signal()


class _State:
    mode: Mode = "system"
    colours = LIGHT


@cache
def signals() -> Signals:
    return Signals()


def colours() -> Colours:
    """Read these while painting, so that a change of theme needs only a repaint."""
    return _State.colours


def mode() -> Mode:
    return _State.mode


def install(chosen: str) -> None:
    """Call once, after the application is made with ARGUMENTS and before any widget is."""
    load_typeface()
    QApplication.setFont(font())
    QToolTip.setFont(font("small"))
    set_mode(next((each for each in MODES if each == chosen), "system"))
    QApplication.styleHints().colorSchemeChanged.connect(_recolour)


def set_mode(chosen: Mode) -> None:
    _State.mode = chosen
    # Title bars and native dialogs follow this where the platform can.
    QApplication.styleHints().setColorScheme(_SCHEMES[chosen])
    _recolour()


def _recolour() -> None:
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = _State.mode == "dark" or (_State.mode == "system" and system_is_dark)
    _State.colours = DARK if dark else LIGHT
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.setPalette(palette(_State.colours))
    app.setStyleSheet(style_sheet(_State.colours))
    signals().changed.emit()
    for widget in QApplication.topLevelWidgets():
        widget.update()


@cache
def font(style: TextStyle = "body", *, figures: bool = False) -> QFont:
    """A shared font: copy it before changing it. With `figures`, digits line up in columns."""
    size, bold = _SCALE[style]
    made = QFont(FAMILY)
    made.setPixelSize(size)
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    if style == "caption":
        made.setCapitalization(QFont.Capitalization.AllUppercase)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    if figures:
        made.setFeature(QFont.Tag("tnum"), 1)
    return made


def rounded_box(
    painter: QPainter,
    rect: QRect,
    fill: QColor | None,
    edge: QColor | None = None,
    radius: float = RADIUS,
    width: float = 1,
    dashed: bool = False,
) -> None:
    """A rounded rectangle whose edge lies wholly inside `rect`."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    dashes = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(edge, width, dashes))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    inset = 0 if edge is None else width / 2
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)
    painter.restore()


@lru_cache(maxsize=512)
def _pixmap(name: str, colour: str, side: int, spare: int = 0) -> QPixmap:
    """`spare` is empty room on the right."""
    drawing = (bundled_folder("resources") / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(side + spare, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        tinted = drawing.replace(b"currentColor", colour.encode())
        QSvgRenderer(tinted).render(painter, QRectF(0, 0, side, side))
    return pixmap


def paint_icon(painter: QPainter, name: str, rect: QRect, colour: QColor, size: int = 16) -> None:
    """Paint an icon in the middle of `rect`."""
    side = round(size * painter.deviceTransform().m11())
    left = rect.x() + (rect.width() - size) // 2
    top = rect.y() + (rect.height() - size) // 2
    pixmap = _pixmap(name, colour.name(), side)
    painter.drawPixmap(QRectF(left, top, size, size), pixmap, QRectF(0, 0, side, side))


class _TintedEngine(QIconEngine):
    def __init__(self, name: str, tone: Tone) -> None:
        super().__init__()
        self._name = name
        self._tone = tone

    def _colour(self, mode: QIcon.Mode, state: QIcon.State) -> QColor:
        is_on = state == QIcon.State.On and self._tone == "text"
        tone = "accent" if is_on else self._tone
        return colours().disabled if mode == QIcon.Mode.Disabled else colours().tone(tone)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        side = min(rect.width(), rect.height())
        paint_icon(painter, self._name, rect, self._colour(mode, state), side)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        side = max(1, min(size.width(), size.height()))
        spare = max(0, size.width() - side)
        return QPixmap(_pixmap(self._name, self._colour(mode, state).name(), side, spare))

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
