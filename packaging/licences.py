"""Gathers the licences of everything that a bundle contains."""

import re
import sys
import sysconfig
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT = """Qt and PySide6 are used unmodified, as shared libraries that you may replace, under the GNU
Lesser General Public License, version 3 (https://www.gnu.org/licenses/lgpl-3.0.txt). Their source,
with the licences of the code that Qt itself includes, is at https://code.qt.io."""


def third_party_licences() -> str:
    sections = [("Qt", _QT), (f"Python {sys.version.split()[0]}", _python_licence())]
    for name, package in sorted(_dependencies("armybuilder", {}).items()):
        if name != "armybuilder":
            sections.append((f"{name} {package.version}", _licence_of(package)))
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text}" for title, text in sections) + "\n"


def _dependencies(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    try:
        package = distribution(name)
    except PackageNotFoundError:
        sys.exit(f'{name} is not installed: run pip install ".[package]" first')
    if package.name not in found:
        found[package.name] = package
        for needed in map(Requirement, package.requires or ()):
            if not needed.marker or needed.marker.evaluate({"extra": ""}):
                _dependencies(needed.name, found)
    return found


def _licence_of(package: Distribution) -> str:
    declared = package.metadata.get("License-Expression") or package.metadata.get("License") or ""
    texts = [
        Path(str(file.locate())).read_text("utf-8", errors="replace").strip()
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc")
    ]
    return "\n\n".join(filter(None, [declared, *texts]))


def _python_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (file := Path(folder) / "LICENSE.txt").exists():
            return file.read_text("utf-8")
    return "Python Software Foundation License: https://docs.python.org/3/license.html"
