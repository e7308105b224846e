"""The tables of every file that is not a unit."""

import datetime
from typing import Literal

from pydantic import Field

from armybuilder.sources.datasheets.schema.common import (
    Amount,
    Change,
    File,
    Id,
    Name,
    Named,
    Names,
    Needs,
    Points,
    Positive,
    StatValue,
    Table,
    Who,
)
from armybuilder.sources.datasheets.schema.units import OptionSpec


class Explained(Named):
    summary: str = Field(min_length=1)
    """One line, for cards."""
    text: str = Field(min_length=1)
    """Markdown, complete enough to play from."""
    building: str = ""
    """More text, which only concerns building the list and so is left off printouts."""
    when: Names = []
    """The phases in which a player must remember it."""
    printed: bool = True
    """False leaves it off printouts, as it only concerns building the list or is only a label."""


class RuleSpec(Explained):
    """A rule with a value is named "Bulky (X)", and {X} in its summary and text is filled in."""

    kind: Literal[
        "special rule",
        "weapon rule",
        "wargear",
        "type",
        "sub-type",
        "trait",
        "characteristic",
        "term",
        "phase",
        "topic",
        "status",
        "reaction",
        "gambit",
        "psychic discipline",
        "psychic power",
        "dominion",
        "classic",
    ] = "special rule"
    brings: Names = []
    """Rules and weapons that whoever has this also has. A topic's are printed under it."""
    effects: list[Change] = []
    """What it does to a model that takes it as an item."""
    linked: bool = True
    """Whether its name becomes a link inside other texts."""
    needs: Names = []
    """The turn sheet has it only for an army with one of these rules, types, traits or modes."""
    cues: Names = []
    """Of a phase: a community rule whose text has one of these words is listed under it."""
    by_limit: list[tuple[Points, Amount]] = []
    """Pairs of a points limit and the rule's value from that limit up."""
    spares: Names = []
    """Of a Status: the types of model that never have it."""


class WeaponProfile(Table):
    mode: str = ""
    AP: StatValue
    D: StatValue
    rules: Names = []
    traits: Names = []


class RangedProfile(WeaponProfile):
    R: StatValue
    FP: StatValue
    RS: StatValue


class MeleeProfile(WeaponProfile):
    IM: StatValue
    AM: StatValue
    SM: StatValue


class WeaponSpec(Named):
    ranged: list[RangedProfile] = []
    melee: list[MeleeProfile] = []


class Held(Table):
    item: Name
    count: Positive = 1
    mount: str = ""


class BundleSpec(Named):
    """One choice that stands for several weapons, or for a weapon on a mount."""

    holds: list[Held] = Field(min_length=1)


class ListSpec(Named):
    items: dict[Name, Points]


class UnlockedOption(OptionSpec):
    """An upgrade goes to units whose models all fit `who`; any other, to each model that fits."""

    who: Who
    only_for: Name
    """`who` in words: "Command and Infantry Troops"."""


class Extra(Table):
    """More items, or more picks, for an option that units already have."""

    units: Names
    option: Id
    items: dict[Name, Points] = {}
    needs: Needs = Needs()
    more_picks: Amount = 0


class ProvenanceSpec(Explained):
    id: Id
    purpose: str = ""
    """A sentence on what it is for."""
    needs: Needs = Needs()
    open_points: list[str] = []
    effects: list[Change] = []
    list_items: dict[Name, dict[Name, Points]] = {}
    """Items that it adds to wargear lists."""
    units: Names = []
    """Units that only an army with it may take."""
    options: list[UnlockedOption] = []
    extras: list[Extra] = []


class AdvantageSpec(Explained):
    """A Prime Advantage."""

    id: Id
    needs: Needs = Needs()
    roles: Names = []
    """The roles of the units that may take it, if not all."""
    effects: list[Change] = []
    max_per_detachment: Positive | None = None
    max_per_army: Positive | None = None
    adds_slot: Names = []
    """The roles among which the player picks one extra slot."""
    slot_alias: str = ""
    """Put before a role, it is another name for that pick."""
    fills: str = ""
    """The role of the slot that the unit fills, whatever its own."""
    unlocks_nothing: bool = False


class SlotSpec(Table):
    role: Name
    count: Positive
    prime: Amount = 0
    """How many of `count` are Prime."""
    only: Names = []
    """Units, if the slots take no others."""
    never: Names = []


class DetachmentSpec(Named):
    id: Id
    kind: Name
    slots: list[SlotSpec] = Field(min_length=1)
    needs: Needs = Needs()
    max_per_army: Positive | None = None
    primary_in: Names = []
    """Modes in which it is the army's Primary Detachment, whatever its kind."""
    shared_advantages: Names = []
    """Every unit in it takes the same one of these Prime Advantages, and no other unit may."""
    closed: str = ""
    """Why it is listed but cannot be taken; follows its name."""
    remarks: list[str] = []
    open_points: list[str] = []


class Bar(Table):
    """Bars units with a model whose `stat` is above a value."""

    stat: Name
    above: Amount


class ModeSpec(Explained):
    id: Id
    most_points: Points | None = None
    bars: list[Bar] = []


class UnlockSpec(Table):
    role: Name
    opens: Names
    """The kinds of detachment, one of which a unit of that role unlocks."""
    count_rule: str = ""
    """A rule whose value replaces that one."""


class CapSpec(Table):
    """Units of these roles share a percentage of the points limit, rounded up."""

    roles: Names
    percent: Positive


class ArmySpec(Table):
    id: Id
    name: Name
    version: str = ""
    date: datetime.date | None = None
    """When the army list was published, as in 2025-10-30."""
    credit: str = ""
    notes: list[str] = []
    roles: Names
    profiles: dict[Name, Names]
    """The columns of each kind of model profile."""
    allegiances: Names
    """Each is also a trait, which every model gains."""
    primary: Name
    """The kind of detachment of which an army has exactly one."""
    provenances: Amount = 1
    """How many an army may take."""
    extra_provenance_with: str = ""
    """A trait or rule; an army with a model that has it may take one more."""
    modes: list[ModeSpec] = Field(min_length=1)
    """The first is the default."""
    unlocks: list[UnlockSpec] = []
    caps: list[CapSpec] = []


class TablesFile(File):
    army: ArmySpec | None = None
    rules: list[RuleSpec] = []
    weapons: list[WeaponSpec] = []
    bundles: list[BundleSpec] = []
    lists: list[ListSpec] = []
    provenances: list[ProvenanceSpec] = []
    advantages: list[AdvantageSpec] = []
    detachments: list[DetachmentSpec] = []
