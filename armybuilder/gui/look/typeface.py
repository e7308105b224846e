"""The bundled typeface."""

from contextlib import suppress

from PySide6.QtGui import QFontDatabase

from armybuilder.files.errors import WriteError
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder, write_atomic

FAMILY = "FiraGO"
_FACES = ("figo", "figbo")


def load_typeface() -> None:
    """Unpacking the faces costs 50 ms, so later starts read them from the cache folder."""
    for face in _FACES:
        kept = user_folder("cache") / f"{face}.ttf"
        if QFontDatabase.addApplicationFont(str(kept)) >= 0:
            continue
        import pymupdf_fonts  # type: ignore[import-untyped, unused-ignore]

        data = pymupdf_fonts.myfont(face)
        QFontDatabase.addApplicationFontFromData(data)
        with suppress(WriteError):
            make_folder(kept.parent)
            write_atomic(kept, data)
