"""The bundled typeface and the sizes it is used in."""

from contextlib import suppress
from functools import cache
from typing import Literal

from PySide6.QtGui import QFont, QFontDatabase

from armybuilder.files.errors import WriteError
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder, write_atomic

TextStyle = Literal["display", "title", "heading", "strong", "body", "small", "caption"]

_FAMILY = "FiraGO"
_FACES = ("figo", "figbo")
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


@cache
def font(style: TextStyle = "body", *, figures: bool = False) -> QFont:
    """A shared font: copy it before changing it. With `figures`, digits line up in columns."""
    size, bold = _SCALE[style]
    made = QFont(_FAMILY)
    made.setPixelSize(size)
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    if style == "caption":
        made.setCapitalization(QFont.Capitalization.AllUppercase)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    if figures:
        made.setFeature(QFont.Tag("tnum"), 1)
    return made


def load_typeface() -> None:
    """Unpacking the faces costs 50 ms, so later starts read them from the cache folder."""
    for face in _FACES:
        kept = user_folder("cache") / f"{face}.ttf"
        with suppress(OSError):
            if QFontDatabase.addApplicationFontFromData(kept.read_bytes()) >= 0:
                continue
        import pymupdf_fonts  # type: ignore[import-untyped, unused-ignore]

        data = pymupdf_fonts.myfont(face)
        QFontDatabase.addApplicationFontFromData(data)
        with suppress(WriteError):
            make_folder(kept.parent)
            write_atomic(kept, data)
