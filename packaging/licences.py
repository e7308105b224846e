"""Gathers the licence of every file that a bundle ships, and fails on a file that has none."""

import io
import re
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

import pymupdf_fonts
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
_TEXTS = ROOT / "packaging/licence-texts"
_OURS = [ROOT / name for name in ("armybuilder", "datasheets", "docs", "packaging", "resources")]
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT_PACKAGES = ("pyside6", "shiboken6")
_FONT_ENDINGS = (".ttf", ".otf", ".pfb")
_COPYRIGHT, _LICENCE, _LICENCE_ADDRESS = 0, 13, 14  # Entries of a font's name table.
# Microsoft's runtime may be passed on with a program, and asks for no notice.
_MICROSOFT_RUNTIME = re.compile(r"(api-ms-win-|ucrtbase|vcruntime|msvcp).*\.dll", re.IGNORECASE)

_QT = """Qt and PySide6 are copyright The Qt Company Ltd. and other contributors. They are used
unmodified, as shared libraries that you may replace, under the GNU Lesser General Public License,
version 3. It follows, with the GNU General Public License that it adds to. Their source, with the
licences of the code that Qt itself includes, is at https://code.qt.io."""


class LicenceMissing(Exception):
    pass


def third_party_licences(shipped: Iterable[Path]) -> str:
    """`shipped` are the files that went into the bundle, at the places that they came from."""
    files = [path.resolve() for path in shipped]
    sections = {f"Python {sys.version.split()[0]}": _python_licence()}
    for name, package in sorted(_packages_of(files).items()):
        if not name.startswith(_QT_PACKAGES):
            sections[f"{package.name} {package.version}"] = _licence_of(package)
            continue
        texts = (path.read_text("utf-8") for path in sorted(_TEXTS.iterdir(), reverse=True))
        sections["Qt and PySide6"] = "\n\n".join([_QT, *texts])
        # Qt's wheels hold no notices. This one has PDFium's, and those of the libraries in both.
        sections["PDFium, and the libraries within it and Qt"] = _licence_of(
            distribution("pypdfium2"), "BUILD_LICENSES"
        )
    if notices := sorted({_font_notice(name, font) for name, font in _fonts_in(files)}):
        sections["Fonts, under the SIL Open Font License given above"] = "\n\n".join(notices)
    return "".join(f"{title}\n{'=' * len(title)}\n\n{text}\n\n" for title, text in sections.items())


def _packages_of(files: list[Path]) -> dict[str, Distribution]:
    owners = {
        Path(str(file.locate())).resolve(): package
        for package in distributions()
        for file in package.files or ()
    }
    python = Path(sys.base_prefix).resolve()
    found = {}
    for path in files:
        if package := owners.get(path):
            found[package.name.casefold()] = package
        elif not (
            any(map(path.is_relative_to, _OURS))
            or (path.is_relative_to(python) and "site-packages" not in path.parts)
            or path.name.startswith("libpython")
            or _MICROSOFT_RUNTIME.fullmatch(path.name)
        ):
            raise LicenceMissing(f"{path} belongs to no package, so its licence is unknown")
    found.pop("armybuilder", None)
    return found


def _licence_of(package: Distribution, within: str = "") -> str:
    texts = [
        Path(str(file.locate())).read_text("utf-8", errors="replace").strip()
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and within in str(file)
        if file.suffix not in (".py", ".pyc")
    ]
    if not texts:
        raise LicenceMissing(f"{package.name} comes with no licence text")
    return "\n\n".join(dict.fromkeys(texts))


def _fonts_in(files: list[Path]) -> Iterable[tuple[str, bytes]]:
    if loose := next((path for path in files if path.suffix.lower() in _FONT_ENDINGS), None):
        raise LicenceMissing(f"the font {loose} has no notice")
    modules = {path.stem for path in files if path.parent.name == pymupdf_fonts.__name__}
    for code, load in pymupdf_fonts.fontbuffers.items():
        # Each loader imports the module that holds its font.
        if not modules.isdisjoint(load.__code__.co_names):
            yield pymupdf_fonts.fontdescriptors[code]["name"], load()


def _font_notice(name: str, font: bytes) -> str:
    names = TTFont(io.BytesIO(font), lazy=True)["name"]
    if "OFL" not in (names.getDebugName(_LICENCE_ADDRESS) or ""):
        raise LicenceMissing(f"the font {name} is not under the SIL Open Font License")
    notice = "\n".join(map(names.getDebugName, (_COPYRIGHT, _LICENCE)))
    return f"{names.getBestFamilyName()}: {notice}"


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for file in Path(folder).glob("LICENSE*.txt"):
            return file.read_text("utf-8")
    raise LicenceMissing("this Python comes with no LICENSE.txt")
