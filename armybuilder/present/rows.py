"""The rows of any list in the window, as plain values."""

from collections.abc import Hashable
from typing import Any, NamedTuple, Self

from msgspec import Struct, structs

from armybuilder.present.tones import Tone


class Cell(NamedTuple):
    """A column to the right of a row's text. Without a width it is a right-aligned figure."""

    text: str
    tone: Tone = "text"
    width: int = 0
    icon: str = ""
    figure: bool = True


class Row(Struct, frozen=True):
    key: Hashable
    text: str
    detail: str = ""
    kind: str = "item"
    icon: str = ""
    icon_tone: Tone = "muted"
    dimmed: bool = False
    cells: tuple[Cell, ...] = ()
    actions: tuple[str, ...] = ()  # The ids of the commands that have a small button at its end.
    tooltip: str = ""
    value: Any = None

    @property
    def look(self) -> Self:
        """Without its value, which may hold a whole Report, and differ in rows that look alike."""
        return self if self.value is None else structs.replace(self, value=None)

    @property
    def inert(self) -> bool:
        return self.kind in ("heading", "remark")

    @property
    def spoken(self) -> str:
        return ", ".join(filter(None, (self.text, self.detail, *(c.text for c in self.cells))))


def heading(text: str, aside: str = "", tone: Tone = "muted") -> Row:
    return Row(("heading", text), text, kind="heading", cells=(Cell(aside, tone),) if aside else ())


def remark(text: str) -> Row:
    """A sentence among the rows, which wraps and cannot be chosen."""
    return Row(("remark", text), "", text, kind="remark")
