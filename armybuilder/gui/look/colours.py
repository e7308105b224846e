"""Every ink meets WCAG AA on every ground of its theme."""

from typing import Final, NamedTuple

from PySide6.QtGui import QColor

from armybuilder.present.tones import Tone


class Colours(NamedTuple):
    window: QColor
    surface: QColor
    sunken: QColor
    hover: QColor
    line: QColor
    faint: QColor
    outline: QColor
    text: QColor
    muted: QColor
    disabled: QColor
    accent: QColor
    on_accent: QColor
    accent_soft: QColor
    good: QColor
    good_soft: QColor
    warning: QColor
    warning_soft: QColor
    danger: QColor
    danger_soft: QColor

    def tone(self, name: Tone) -> QColor:
        colour: QColor = getattr(self, name)
        return colour


def _colours(**codes: str) -> Colours:
    return Colours(**{name: QColor(code) for name, code in codes.items()})


LIGHT: Final = _colours(
    window="#f3f2ee",
    surface="#ffffff",
    sunken="#f5f4f1",
    hover="#eae9e4",
    line="#dddbd4",
    faint="#bdbbb4",
    outline="#8a8983",
    text="#1d2126",
    muted="#5a6068",
    disabled="#8b8f95",
    accent="#1b5e8c",
    on_accent="#ffffff",
    accent_soft="#e0edf7",
    good="#1d6b3c",
    good_soft="#e2f2e7",
    warning="#805400",
    warning_soft="#fbf0d6",
    danger="#b02a20",
    danger_soft="#fce9e6",
)

DARK: Final = _colours(
    window="#16191d",
    surface="#1f2328",
    sunken="#262b31",
    hover="#2e343b",
    line="#363c44",
    faint="#505862",
    outline="#747d88",
    text="#e7e9ec",
    muted="#a5adb7",
    disabled="#747b84",
    accent="#7dbbe8",
    on_accent="#0c1c29",
    accent_soft="#21384b",
    good="#7ccf9a",
    good_soft="#1c3427",
    warning="#e8bc62",
    warning_soft="#3a301a",
    danger="#f7968c",
    danger_soft="#432422",
)
