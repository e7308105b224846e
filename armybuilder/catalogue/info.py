"""What is only read: rules and profiles."""

from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct

from armybuilder.catalogue.effects import NO_EFFECTS, Effects
from armybuilder.catalogue.origin import NO_ORIGIN, Origin

# Kinds of rule that a datasheet shows in a place of their own. Other kinds are free text.
TYPE = "type"
SUB_TYPE = "sub-type"
TRAIT = "trait"
WARGEAR = "wargear"
REACTION = "reaction"
CHARACTERISTIC = "characteristic"
SPECIAL_RULE = "special rule"
# Kinds that lay out the turn sheet: its phases, and its headings over the rules that they bring.
PHASE = "phase"
TOPIC = "topic"

VALUE_MARK = " (X)"


class Rule(Struct, frozen=True, eq=False):
    """`summary` and `text` are Markdown, in which {X} stands for the rule's value."""

    id: str
    name: str
    text: str
    summary: str = ""
    kind: str = SPECIAL_RULE
    source: str = ""
    aliases: tuple[str, ...] = ()
    linked: bool = True
    brings: tuple["Info", ...] = ()
    when: tuple[str, ...] = ()  # The names of the phases in which a player must remember it.
    printed: bool = True  # Not if it only concerns building the list, or is only a label.
    needs: tuple[str, ...] = ()  # It is on the turn sheet of an army with any of these rules.
    cues: tuple[str, ...] = ()  # Of a phase: words that place a rule that has no `when`.
    by_limit: tuple[tuple[int, int], ...] = ()  # Its value from each points limit up, rising.
    spares: tuple[str, ...] = ()  # Of a Status: the types of model that never have it.
    in_play: str = ""  # What `text` says of the game, if it also speaks of building the list.

    @property
    def bare_name(self) -> str:
        return self.name.removesuffix(VALUE_MARK)

    @property
    def title(self) -> str:
        return rule_title(self.name, self.kind)


class RuleRef(Struct, frozen=True, eq=False):
    """One use of a rule, with its value."""

    rule: Rule
    value: str = ""
    hidden: bool = False
    effects: Effects = NO_EFFECTS
    origin: Origin = NO_ORIGIN

    @property
    def name(self) -> str:
        return f"{self.rule.bare_name} ({self.value})" if self.value else self.rule.name


class Use(Enum):
    """What profiles of a type describe, which decides where they are shown."""

    MODEL = auto()
    WEAPON = auto()
    OTHER = auto()


class ProfileType(Struct, frozen=True, eq=False):
    id: str
    name: str
    use: Use
    columns: tuple[tuple[str, str], ...]  # Each characteristic's id and heading.


class Profile(Struct, frozen=True, eq=False):
    id: str
    name: str
    type: ProfileType
    values: tuple[str, ...]  # One for each of the type's columns.
    rules: tuple[RuleRef, ...] = ()  # The rules and traits that its columns name.
    source: str = ""
    hidden: bool = False
    effects: Effects = NO_EFFECTS
    origin: Origin = NO_ORIGIN
    reads_as: Rule | None = None  # Its columns are prose, so it is shown as this rule.


class InfoGroup(Struct, frozen=True, eq=False):
    """Rules and profiles that are hidden or shown together."""

    members: tuple["Info", ...]
    hidden: bool = False
    effects: Effects = NO_EFFECTS


Info: TypeAlias = RuleRef | Profile | InfoGroup


def rule_title(name: str, kind: str) -> str:
    """Tells the Heavy sub-type from Heavy (X)."""
    return f"{name} {kind}" if kind in (TYPE, SUB_TYPE, TRAIT) else name
