"""Wraps the Linux bundle as a Debian package."""

import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
# Qt loads these by name at run time, so no binary lists them.
_LOADED_LATE = ("libxcb-cursor0", "libdbus-1-3")

_CONTROL = """Package: armybuilder
Version: {version}
Architecture: {architecture}
Maintainer: The Army Builder contributors
Installed-Size: {kilobytes}
Depends: {depends}
Section: games
Priority: optional
Description: army list builder for The Horus Heresy (3rd edition)
 Builds, checks and prints Imperialis Militia army lists offline, and runs the
 community's data for other armies. An unofficial fan tool.
"""


def build_deb(bundle: Path, icon: Path, version: str, work: Path) -> Path:
    root = work / "deb"
    shutil.rmtree(root, ignore_errors=True)
    program = root / "usr/lib/armybuilder"
    shutil.copytree(bundle, program, symlinks=True)
    for source, target in (
        (HERE / "linux/armybuilder.desktop", "applications/armybuilder.desktop"),
        (HERE / "linux/armybuilder-mime.xml", "mime/packages/armybuilder.xml"),
        (icon, "icons/hicolor/scalable/apps/armybuilder.svg"),
        (bundle / "LICENSE", "doc/armybuilder/copyright"),
        (bundle / "THIRD-PARTY-LICENCES.txt", "doc/armybuilder/THIRD-PARTY-LICENCES.txt"),
    ):
        path = root / "usr/share" / target
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, path)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/armybuilder").symlink_to("../lib/armybuilder/armybuilder")
    files = [path for path in root.rglob("*") if path.is_file() and not path.is_symlink()]
    architecture = _output("dpkg", "--print-architecture")
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text(
        _CONTROL.format(
            version=version,
            architecture=architecture,
            kilobytes=sum(path.stat().st_size for path in files) // 1024,
            depends=_system_libraries(files, work),
        ),
        encoding="utf-8",
    )
    package = bundle.parent / f"armybuilder_{version}_{architecture}.deb"
    _output("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", str(root), str(package))
    return package


def _system_libraries(files: list[Path], work: Path) -> str:
    """Read from the binaries themselves, so that the list cannot fall behind."""
    binaries = [path for path in files if path.read_bytes()[:4] == b"\x7fELF"]
    (work / "debian").mkdir(exist_ok=True)
    (work / "debian/control").write_text("Source: armybuilder\n", encoding="utf-8")
    own_folders = sorted({f"-l{path.parent}" for path in binaries})
    options = ("-O", "--ignore-missing-info", "--warnings=0", *own_folders)
    found = _output("dpkg-shlibdeps", *options, *map(str, binaries), folder=work)
    depends = found.removeprefix("shlibs:Depends=").split(", ")
    named = {entry.split()[0] for entry in depends}
    return ", ".join([*depends, *(name for name in _LOADED_LATE if name not in named)])


def _output(*command: str, folder: Path | None = None) -> str:
    return subprocess.check_output(command, cwd=folder, text=True).strip()
