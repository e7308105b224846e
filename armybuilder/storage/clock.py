"""The time, as something that can be passed in."""

from collections.abc import Callable
from datetime import UTC, datetime

Clock = Callable[[], datetime]

# Sorts by time, and has no colon for Windows to refuse.
FILE_NAME_TIME = "%Y%m%dT%H%M%SZ"


def now() -> datetime:
    return datetime.now(UTC)
