"""Builds this platform's bundle in dist/, and its installer where the tools are at hand.

Needs the project installed with its `package` extra.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__
from deb import build_deb
from licences import LicenceMissing, third_party_licences
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader
from trial import try_out

from armybuilder import __version__

ROOT = Path(__file__).resolve().parent.parent
WORK, DIST = ROOT / "build", ROOT / "dist"
ICON = ROOT / "resources/icons/app.svg"


def draw_icon(target: Path) -> None:
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(512, 512))
    if not reader.read().save(str(target)):
        sys.exit(f"Could not draw {ICON}: {reader.errorString()}")
    Image.open(target).save(target.with_suffix(".ico"))


def add_licences(bundle: Path) -> None:
    shipped = (WORK / "shipped.txt").read_text("utf-8").splitlines()
    try:
        licences = third_party_licences(map(Path, shipped))
    except LicenceMissing as error:
        sys.exit(f"The bundle may not be shipped: {error}")
    for folder in (bundle, DIST):
        shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE")
        (folder / "THIRD-PARTY-LICENCES.txt").write_text(licences, encoding="utf-8")


def main() -> None:
    WORK.mkdir(exist_ok=True)
    draw_icon(WORK / "icon.png")
    recipe = ROOT / "packaging/armybuilder.spec"
    PyInstaller.__main__.run(
        [str(recipe), "-y", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={DIST}"]
    )
    bundle = DIST / "armybuilder"
    add_licences(bundle)
    try_out(bundle / "armybuilder")
    print(bundle)
    if shutil.which("dpkg-shlibdeps"):
        print(build_deb(bundle, ICON, __version__, WORK))
    if sys.platform == "win32" and shutil.which("makensis"):
        script = ROOT / "packaging/windows/installer.nsi"
        subprocess.run(["makensis", "-V2", f"-DVERSION={__version__}", script], check=True)


if __name__ == "__main__":
    main()
