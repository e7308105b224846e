"""An organiser's rules. They bound things by name, so they hold on whichever data a list uses."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from armybuilder.catalogue.limits import Bound

TYPE_NAME = re.compile(r"(.+?) (?:Unit |Model )?(Sub-?)?Type", re.IGNORECASE)
_NOT_COMPILED = "its rules have not been read"


class Sort(StrEnum):
    """What a name stands for."""

    ALLIES = "allies"
    EACH_UNIT = "each unit"
    FACTION = "faction"
    UNIT = "unit"
    ROLE = "role"
    CHOICE = "army choice"  # A Provenance, an allegiance or a mode.
    TYPE = "type"
    SUB_TYPE = "sub-type"
    DETACHMENT = "detachment"
    OPTION = "option"
    RULE = "rule"
    CATEGORY = "category"  # Of community data, which also uses them for its own bookkeeping.


_MEANINGS = {
    Sort.ALLIES: "Counts the units of every faction but the army's own",
    Sort.EACH_UNIT: "Counts each unit's repeats",
    Sort.FACTION: "Counts the units of the faction {}",
    Sort.UNIT: "Counts the unit {}",
    Sort.ROLE: "Counts units in the {} role",
    Sort.CHOICE: "Counts the army's choice of {}",
    Sort.TYPE: "Counts units with a model of the {} type",
    Sort.SUB_TYPE: "Counts units with a model of the {} sub-type",
    Sort.DETACHMENT: "Counts {} detachments",
    Sort.OPTION: "Counts each {} in the army",
    Sort.RULE: "Counts units with the rule {}",
    Sort.CATEGORY: "Counts units in the data's category {}",
}


class Subject(Struct, frozen=True):
    """What a limit counts."""

    name: str
    sorts: frozenset[Sort]
    keys: frozenset[str]  # Its spellings, as `name_key` gives them.
    factions: str = ""  # A pattern for the names of the only factions in which it is found.

    @property
    def meaning(self) -> str:
        """What a limit on it counts, for whoever is writing one."""
        return _MEANINGS[next(sort for sort in Sort if sort in self.sorts)].format(self.name)


class EventLimit(Struct, frozen=True):
    subject: Subject
    bound: Bound
    value: int
    in_points: bool = False
    basis: str = ""  # How the value comes about: "1 for each full 500 points".
    exempt: tuple[Subject, ...] = ()  # Units that are any of these are not counted.

    @property
    def is_ban(self) -> bool:
        return self.bound is Bound.MAX and self.value == 0


class Modes(Struct, frozen=True):
    """How to tell a list's mode: by a setting, or else by the name of its chart."""

    setting: str = ""
    charts: Mapping[str, str] = {}  # By mode, the default first.
    games: tuple[str, ...] = ()  # The ids of the data that has them.


@dataclass(frozen=True, slots=True)
class Event:
    """Made of its text alone it passes no list; `sources.events` gives it its rules."""

    text: str
    name: str = field(default="The event", compare=False)
    points: int | None = field(default=None, compare=False)
    modes: tuple[str, ...] = field(default=(), compare=False)  # Empty if any may be played.
    known_modes: Modes = field(default=Modes(), compare=False)
    limits: tuple[EventLimit, ...] = field(default=(), compare=False)
    data_hash: str = field(default="", compare=False)  # The start of the community set's.
    data_label: str = field(default="", compare=False)
    mistakes: tuple[str, ...] = field(default=(_NOT_COMPILED,), compare=False)


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Capitals, spacing and punctuation do not tell names apart."""
    return " ".join(re.findall(r"\w+\+?", unicodedata.normalize("NFKC", name).casefold()))


def typed(name: str) -> tuple[str, Sort] | None:
    """ "Unique Model Sub-Type" is the sub-type Unique."""
    found = TYPE_NAME.fullmatch(name.strip())
    return (found[1], Sort.SUB_TYPE if found[2] else Sort.TYPE) if found else None


def before_dash(name: str) -> str:
    """The role of "Troops - Assault Squads Only", or the weapon of "Plasma gun - Maximal"."""
    return name.partition(" - ")[0].strip()


def after_dash(name: str) -> str:
    """The name in "VII - Imperial Fists" or "Auxiliary - Armoured Support"."""
    return name.partition(" - ")[2].strip() or name
