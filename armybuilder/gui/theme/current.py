"""Which theme is in force, and putting it on the application."""

from functools import cache
from typing import Literal, get_args

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from armybuilder.gui.theme.tokens import DARK, LIGHT, Colours
from armybuilder.gui.theme.typography import font, load_typeface

Mode = Literal["system", "light", "dark"]
MODES: tuple[Mode, ...] = get_args(Mode)
SETTING = "theme"

_SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}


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
    """Call once, after the application is made and before any widget is."""
    from armybuilder.gui.theme.style import FlatStyle

    load_typeface()
    QApplication.setStyle(FlatStyle("Fusion"))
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
    palette = _palette(_State.colours)
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)
    signals().changed.emit()
    for widget in QApplication.topLevelWidgets():
        widget.update()


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(c.surface, c.window)
    for colour, roles in (
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.surface, (role.Base, role.Button, role.ToolTipBase, role.Light)),
        (c.sunken, (role.AlternateBase,)),
        (c.hover, (role.Midlight,)),
        (c.line, (role.Mid,)),
        (c.outline, (role.Dark,)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Accent, role.Highlight, role.Link, role.LinkVisited)),
        (c.on_accent, (role.HighlightedText,)),
        (c.danger, (role.BrightText,)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, c.disabled)
    return palette
