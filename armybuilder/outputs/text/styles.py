"""The forms that a list is shared in. Cheap to import, for menus and `--help`."""

from enum import StrEnum

DISCORD_LIMIT = 2_000


class Style(StrEnum):
    COMPACT = "compact"
    MARKDOWN = "markdown"
    FULL = "full"
    OPPONENT = "opponent"  # Compact, without points or notes.
