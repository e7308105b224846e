"""Builds this platform's bundle in dist/; with dpkg at hand, a .deb of it too.

Needs the project installed with its `package` extra.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__
from deb import build_deb
from licences import third_party_licences
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from armybuilder import __version__

ROOT = Path(__file__).resolve().parent.parent
WORK, DIST = ROOT / "build", ROOT / "dist"
ICON = ROOT / "resources/icons/app.svg"


def draw_icon(target: Path) -> None:
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(512, 512))
    if not reader.read().save(str(target)):
        sys.exit(f"Could not draw {ICON}: {reader.errorString()}")


def try_out(program: Path) -> None:
    """A module that PyInstaller missed shows only when the bundle runs."""
    example = min((ROOT / "resources/examples").iterdir())
    with tempfile.TemporaryDirectory() as home:
        for arguments in (
            ("check", example),
            ("export", example, "-o", Path(home) / "list.pdf"),
            ("odds", "Fire Support Troop"),
        ):
            subprocess.run(
                [program, *arguments],
                env={**os.environ, "ARMYBUILDER_HOME": home},
                stdout=subprocess.DEVNULL,
                check=True,
            )


def main() -> None:
    WORK.mkdir(exist_ok=True)
    licences = third_party_licences()
    draw_icon(WORK / "icon.png")
    recipe = ROOT / "packaging/armybuilder.spec"
    PyInstaller.__main__.run(
        [str(recipe), "-y", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={DIST}"]
    )
    bundle = DIST / "armybuilder"
    try_out(bundle / "armybuilder")
    for folder in (bundle, DIST):
        shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE")
        (folder / "THIRD-PARTY-LICENCES.txt").write_text(licences, encoding="utf-8")
    print(bundle)
    if shutil.which("dpkg-shlibdeps"):
        print(build_deb(bundle, ICON, __version__, WORK))


if __name__ == "__main__":
    main()
