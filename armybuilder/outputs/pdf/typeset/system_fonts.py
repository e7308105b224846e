"""Finds an installed font for a character that the bundled ones lack."""

import os
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont, TTFontFile

# Fonts of wide coverage on Windows, macOS and Linux, tried first to keep the search short.
_LIKELY = ("msyh", "yugoth", "malgun", "seguisym", "arial unicode", "wqy", "droidsans", "dejavu")
# These have a picture for each character rather than an outline, or one sign for a whole script.
_USELESS = ("color", "lastresort")


def font_folders() -> list[Path]:
    folders = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]
    folders += ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    for variable, below in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        if base := os.environ.get(variable):
            folders.append(f"{base}/{below}")
    return [Path(os.path.expanduser(folder)) for folder in folders]  # noqa: PTH111 (never raises)


def system_font_with(character: str) -> TTFont | None:
    files = _font_files(tuple(font_folders()))
    path = next((path for path in files if ord(character) in _coverage(path)), None)
    return _loaded(path) if path else None


@cache
def _font_files(folders: tuple[Path, ...]) -> list[Path]:
    def rank(path: Path) -> tuple[bool, int, Path]:
        # The regular weight of a family has its shortest name.
        return not path.name.lower().startswith(_LIKELY), len(path.name), path

    found = (path for folder in folders for path in folder.rglob("*.[tT][tT][fFcC]"))
    return sorted((p for p in found if not any(w in p.name.lower() for w in _USELESS)), key=rank)


@cache
def _coverage(path: Path) -> frozenset[int]:
    try:
        glyphs = TTFontFile(str(path)).charToGlyph
    except Exception:  # A damaged font, or one that may not be embedded, fails in many ways.
        return frozenset()
    return frozenset(code for code, glyph in glyphs.items() if glyph)


@cache
def _loaded(path: Path) -> TTFont:
    font = TTFont(f"system-{path.name}", str(path))
    pdfmetrics.registerFont(font)
    return font
