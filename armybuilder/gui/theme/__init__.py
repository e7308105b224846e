"""The look of the app: colours, type, spacing and icons, in light and dark."""

from armybuilder.gui.theme.current import (
    MODES,
    SETTING,
    Mode,
    colours,
    install,
    mode,
    set_mode,
    signals,
)
from armybuilder.gui.theme.icons import app_icon, icon, paint_icon
from armybuilder.gui.theme.style import rounded_box
from armybuilder.gui.theme.tokens import DARK, LIGHT, RADIUS, Colours, Space, Tone
from armybuilder.gui.theme.typography import TextStyle, font

__all__ = [
    "DARK",
    "LIGHT",
    "MODES",
    "RADIUS",
    "SETTING",
    "Colours",
    "Mode",
    "Space",
    "TextStyle",
    "Tone",
    "app_icon",
    "colours",
    "font",
    "icon",
    "install",
    "mode",
    "paint_icon",
    "rounded_box",
    "set_mode",
    "signals",
]
