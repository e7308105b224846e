"""The bundled typeface, stand-ins for characters that it lacks, and widths."""

import io
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from itertools import groupby

import pymupdf_fonts  # type: ignore[import-untyped, unused-ignore]
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from armybuilder.outputs.pdf.typeset.system_fonts import system_font_with


class Face(StrEnum):
    REGULAR = "figo"
    BOLD = "figbo"
    ITALIC = "figit"


_BUNDLED_STAND_INS = ("notos", "cascadia")
# Community data marks a weapon's modes with an arrowhead that few fonts have.
_LOOKALIKES = {"\t": " ", "➤": "►"}
_MISSING = "?"
_MOST_NAMED = 12
_RIGHT_TO_LEFT = ("R", "AL")
_INDIC = range(0x0900, 0x0E00)


def font_file(name: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(name))


@cache
def bundled_font(name: str) -> TTFont:
    font = TTFont(str(name), io.BytesIO(font_file(name)))
    pdfmetrics.registerFont(font)
    return font


def printable(text: str) -> str:
    """Accents joined to their letters, and no invisible characters but line breaks."""
    if text.isascii() and text.isprintable():
        return text
    kept = (
        _LOOKALIKES.get(character, character)
        for character in unicodedata.normalize("NFC", text)
        if character in "\n\t" or not _is_invisible(character)
    )
    return "".join(kept)


def runs(text: str, face: Face) -> list[tuple[TTFont, str]]:
    """`text` in stretches, each with the font that draws it."""
    own = bundled_font(face)
    if text.isascii():
        return [(own, text)]
    return [
        (font, "".join(stretch)) if font else (own, _MISSING * len(list(stretch)))
        for font, stretch in groupby(text, lambda character: _font_with(character, face))
    ]


@lru_cache(maxsize=20_000)
def width_in_ems(text: str, face: Face) -> float:
    return sum(font.stringWidth(stretch, 1) for font, stretch in runs(text, face))


def font_warnings(characters: Iterable[str]) -> tuple[str, ...]:
    unusual = sorted(character for character in set(characters) if not character.isascii())
    warnings = []
    if missing := [c for c in unusual if _font_with(c, Face.REGULAR) is None]:
        named = " ".join(missing[:_MOST_NAMED]) + (" …" if len(missing) > _MOST_NAMED else "")
        warnings.append(
            f"No font on this computer has {named}, so “{_MISSING}” is printed instead. "
            "Install a TrueType font for that script."
        )
    if any(unicodedata.bidirectional(c) in _RIGHT_TO_LEFT or ord(c) in _INDIC for c in unusual):
        warnings.append(
            "Right-to-left and Indic scripts are printed letter by letter, from left to right, "
            "so names in them will not read properly."
        )
    return tuple(warnings)


def _is_invisible(character: str) -> bool:
    variation_selector = "\ufe00" <= character <= "\ufe0f"
    return variation_selector or unicodedata.category(character) in ("Cc", "Cf", "Cs")


@cache
def _font_with(character: str, face: Face) -> TTFont | None:
    for name in (face, *_BUNDLED_STAND_INS):
        if (font := bundled_font(name)).face.charToGlyph.get(ord(character)):
            return font
    return system_font_with(character)
