"""The way into the window. Qt is imported only once it is known to load."""

import builtins
import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from armybuilder.gui.startup.requirements import what_is_missing

_CANNOT_START = 2


def run(paths: Sequence[Path] = ()) -> int:
    """Opens the window with these lists, and returns the exit code once it is closed."""
    # A start makes much and drops little. `collect_between_events` takes over once it is done.
    usual = gc.get_threshold()
    gc.set_threshold(0)
    if advice := what_is_missing():
        gc.set_threshold(*usual)
        if sys.stderr:
            print(advice, file=sys.stderr)
        return _CANNOT_START
    # PySide6 hooks every later import to read its source for `__feature__`, which nothing uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from armybuilder.gui.startup.launch import launch

    return launch(paths)
