# PyInstaller's recipe; run it through build.py.
import re
import sys
from importlib.metadata import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

from armybuilder import __version__

ICON = str(ROOT / "build" / "icon.png")
# Qt plugins for embedded screens, GTK and rare image formats bring in libraries that we never use.
UNUSED = (
    "egldeviceintegrations", "eglfs", "linuxfb", "minimalegl", "vkkhrdisplay", "qvnc", "qgtk3",
    "plugins/generic", "virtualkeyboard", "qtiff", "qwebp", "qt/translations", "qt6quick", "qt6qml",
)  # fmt: skip
UNUSED_FONTS = collect_submodules(
    "pymupdf_fonts", lambda name: re.search("Ubuntu|SpaceMono|FiraMono|Music|Math|Symbols", name)
)
# Optional imports of our libraries.
UNUSED_MODULES = [
    "tkinter", "readline", "mypy", "pydantic.mypy", "pytest", "hypothesis", "numpy", "setuptools",
    "cryptography", "fontTools", "pypdfium2", "yaml",
]  # fmt: skip
# tomli's compiled wheel imports a module whose name changes with every release.
COMPILED = [file.name.partition(".")[0] for file in files("tomli") if "__mypyc" in file.name]


def wanted(entries):
    return [e for e in entries if not any(u in e[0].replace("\\", "/").lower() for u in UNUSED)]


analysis = Analysis(
    [str(ROOT / "packaging" / "launcher.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / name), f"armybuilder/_bundled/{name}") for name in ("datasheets", "resources", "docs")],
    hiddenimports=[*collect_submodules("armybuilder"), *COMPILED],
    excludes=[*UNUSED_MODULES, *UNUSED_FONTS],
)
if sys.platform == "linux":
    # The package declares these instead, so that they get the system's security updates.
    analysis.exclude_system_libraries(list_of_exceptions=["libpython*"])

modules = PYZ(analysis.pure)
programs = [EXE(modules, analysis.scripts, name="armybuilder", exclude_binaries=True, icon=ICON)]
if sys.platform != "linux":
    # The window must open no console, and the command line needs one.
    window = EXE(
        modules, analysis.scripts, name="Army Builder", exclude_binaries=True, console=False, icon=ICON
    )
    programs.insert(0, window)
contents = wanted(analysis.binaries) + wanted(analysis.datas)
folder = COLLECT(*programs, contents, name="armybuilder")

# build.py finds a licence for each of these. What PyInstaller makes itself lies in its work folder.
sources = {Path(source) for _, source, kind in [*contents, *analysis.pure, *analysis.scripts] if kind != "SYMLINK"}
shipped = sorted(str(path) for path in sources if path.is_file() and not path.is_relative_to(workpath))
(ROOT / "build" / "shipped.txt").write_text("\n".join(shipped), encoding="utf-8")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Army Builder.app",
        icon=ICON,
        version=__version__,
        info_plist={
            "CFBundleExecutable": "Army Builder",
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "14.0",
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Army list",
                    "CFBundleTypeExtensions": ["army"],
                    "CFBundleTypeRole": "Editor",
                }
            ],
        },
    )
