"""What Qt needs from the system. Without it Qt aborts, and blames the wrong library."""

import ctypes
import importlib
import os
import sys

_INSTEAD = "The command line works without a window: see armybuilder --help."

# Each library, and the Debian or Ubuntu package that has it.
_FOR_QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def what_is_missing() -> str:
    """Advice for the player, or nothing if the window can open."""
    if sys.platform == "linux" and (advice := _missing_on_linux()):
        return f"{advice}\n{_INSTEAD}"
    try:
        importlib.import_module("PySide6.QtWidgets")
    except ImportError as error:
        return f"The window cannot open, because Qt did not load: {error}\n{_INSTEAD}"
    return ""


def _missing_on_linux() -> str:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
    on_x11 = platform == "xcb" or not (platform or wayland)
    display = os.environ.get("DISPLAY", "")
    if on_x11 and not display:
        return "The window cannot open, because there is no display (DISPLAY is not set)."
    needed = _FOR_QT | (_FOR_X11 if on_x11 else {})
    if missing := {name: package for name, package in needed.items() if not _loads(name)}:
        return (
            f"The window cannot open without these system libraries: {', '.join(missing)}.\n"
            f"On Debian or Ubuntu: sudo apt install {' '.join(missing.values())}"
        )
    if on_x11 and not _display_answers():
        return f"The window cannot open, because the display {display} does not answer."
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _display_answers() -> bool:
    """A connection that works is kept: a bare X server resets when its last client leaves."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
