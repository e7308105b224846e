"""The lines of a sheet as plain records. A line keeps its key through every edit."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from msgspec import Struct

Path = tuple[str, ...]


class Part(Enum):
    CONTROL = auto()  # An option, a kind of model or a group, by its path.
    STATS = auto()
    FACTS = auto()
    REMARK = auto()
    PROBLEM = auto()
    HEADING = auto()
    LIST_NAME = auto()
    WEAPON = auto()
    RULE = auto()
    RULE_TEXT = auto()
    FAVOURITE = auto()
    ATTACHMENT = auto()
    RIDING = auto()
    SHOW_HIDDEN = auto()
    SHOW_LOCKED = auto()
    SHOW_UNOWNED = auto()
    NOTE = auto()


class Key(NamedTuple):
    part: Part
    path: Path = ()


class Look(Enum):
    PLAIN = auto()
    CARD = auto()
    SECTION = auto()
    ERROR = auto()
    WARNING = auto()
    INFO = auto()


class Gap(IntEnum):
    SLIGHT = 4
    SMALL = 8
    WIDE = 12


class Mark(Enum):
    RADIO = auto()
    TICK = auto()
    STEPPER = auto()


class Line(Struct, frozen=True, kw_only=True):
    key: Key
    html: str = ""
    depth: int = 0
    gap: int = 0  # Above it.
    box: Key | None = None  # The heading of the outermost list that it lies in.


class TextLine(Line, frozen=True, kw_only=True):
    look: Look = Look.PLAIN
    aside: str = ""
    spoken: str = ""  # Where its text would not read well aloud.


class FoldLine(Line, frozen=True, kw_only=True):
    name: str
    open: bool
    aside: str = ""
    comparable: bool = False
    banded: bool = True

    @property
    def keys(self) -> str:
        return "Press C to compare them." if self.comparable else ""


class OptionLine(Line, frozen=True, kw_only=True):
    name: str
    mark: Mark
    count: int
    details: str = ""
    price: str = ""
    whole: int = 1  # The count that a tick or radio button stands for.
    step: int = 1
    least: int = 0
    most: int | None = None
    out_of: int | None = None  # "1 of 19"
    rest: int | None = None  # Its count if all who still have the standard item took it.
    standard: bool = False  # Is only given up by taking something else.
    compulsory: bool = False  # Its holders must have this or another of its group.
    locked: bool = False
    barred: bool = False  # Locked and untaken: it has no buttons, though a click still takes it.
    is_model: bool = False

    @property
    def ticked(self) -> bool:
        return self.count >= self.whole

    @property
    def spoken(self) -> str:
        count = self.count_text if self.mark is Mark.STEPPER else ""
        return ", ".join(filter(None, (self.name, count, self.price, "locked" * self.locked)))

    @property
    def count_text(self) -> str:
        return f"{self.count} of {self.out_of}" if self.out_of else str(self.count)
