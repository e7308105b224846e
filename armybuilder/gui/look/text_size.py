"""The size of text. Everything around it grows in step, so that no size can clip a word."""

import os

from PySide6.QtCore import QSize

from armybuilder.app.commands import TEXT_PERCENTS
from armybuilder.storage.settings import Settings

SETTING = "text_size"

# What the three panes need at 100%.
_SMALLEST_WINDOW = QSize(980, 520)
_FACTOR = "QT_SCALE_FACTOR"
_GIVEN = os.environ.get(_FACTOR)


class _State:
    percent = 100


def in_force() -> int:
    return _State.percent


def chosen(settings: Settings) -> int:
    percent = settings.get(SETTING, 100)
    return percent if percent in TEXT_PERCENTS else 100


def fits(percent: int, screen: QSize) -> bool:
    """`screen` is as Qt gives it, at the size in force. A step down is always allowed."""
    needed = _SMALLEST_WINDOW * (percent / _State.percent)
    return percent <= _State.percent or screen.expandedTo(needed) == screen


def request(settings: Settings) -> None:
    """Qt reads the factor once, as the application is made: call `withdraw` after that."""
    _State.percent = chosen(settings)
    if _State.percent != 100:
        os.environ[_FACTOR] = str(_State.percent / 100)


def withdraw() -> None:
    """Programs that are opened from this one keep their own size."""
    os.environ.pop(_FACTOR, None)
    if _GIVEN is not None:
        os.environ[_FACTOR] = _GIVEN
