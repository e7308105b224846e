"""The contents of firepower.toml: dice tables, what each rule does, presets and assumptions."""

import re
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from armybuilder.odds.profiles import Target

MOST_MODELS = 100
MOST_WOUNDS = 40

Roll = Annotated[int, Field(ge=1, le=7)]
Save = Annotated[int, Field(ge=2, le=6)]
RollBySkill = Annotated[tuple[Roll, ...], Field(min_length=1)]
Models = Annotated[int, Field(ge=1, le=MOST_MODELS)]
Size = Annotated[float, Field(gt=0, le=1000)]


class WeaponMechanism(StrEnum):
    ADD_WHEN_STATIONARY = "add when stationary"
    DOUBLE_WHEN_STATIONARY = "double when stationary"
    MARKER = "marker"
    INDIRECT_FIRE = "indirect fire"
    TEMPLATE = "template"
    MINIMUM_RANGE = "minimum range"
    ANTI_AIRCRAFT = "anti-aircraft"
    CRITICAL_HIT = "critical hit"
    AUTOMATIC_WOUND = "automatic wound"
    MISFIRE = "misfire"
    SHOCK = "status on a hit roll"
    FIXED_WOUND_ROLL = "fixed wound roll"
    BEST_AP = "best AP on a wound roll"
    EXTRA_DAMAGE = "extra damage on a wound roll"
    FOLLOW_UP_HITS = "follow-up hits"
    NEVER_GLANCES = "never glances"
    CLOSE_RANGE_ANTI_TANK = "close-range anti-tank"
    FIRED_IN_PAIRS = "fired in pairs"
    NO_EFFECT = "no effect"


class ModelMechanism(StrEnum):
    FIRES_EVERYTHING = "fires everything"
    FIRES_SEVERAL = "fires several"
    ALWAYS_STATIONARY = "always stationary"
    SNAP_SHOTS_ONLY = "snap shots only"
    RESISTS_POISON = "resists poison"
    CAN_BE_SHOCKED = "can be shocked"
    GAINS_NO_STATUS = "gains no status"
    TAKES_NO_COVER = "takes no cover"
    STEADIER = "steadier"
    LEADS = "leads"
    MITIGATION = "mitigation"
    LESS_DAMAGE = "less damage"
    GLANCES_COST_HULL = "glances cost a hull point"
    GLANCES_COST_EXTRA_HULL = "glances cost an extra hull point"


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Dice(_Table):
    to_hit: RollBySkill
    critical_hit: RollBySkill
    snap_shot: RollBySkill
    to_wound: Annotated[dict[int, Roll], Field(min_length=1)]
    glancing_hit: Annotated[tuple[str, ...], Field(min_length=6, max_length=6)]
    best_ap: Annotated[int, Field(ge=1, le=6)]
    shock_on: Roll
    scatter_hit_faces: Annotated[int, Field(ge=0, le=6)]


class Statuses(_Table):
    all: tuple[str, ...]
    routed: str
    rout_at_percent_lost: Annotated[int, Field(ge=1, le=100)]
    force_snap_shots: tuple[str, ...]


class Check(_Table):
    after: Literal["hit", "wound"]
    against: Literal["cool", "leadership"]
    status: str


class NoEffect(_Table):
    model_rules: tuple[str, ...]
    on_firers: tuple[str, ...]
    on_targets: tuple[str, ...]
    weapons: tuple[str, ...]


class Columns(_Table):
    range: tuple[str, ...]
    firepower: tuple[str, ...]
    strength: tuple[str, ...]
    ap: tuple[str, ...]
    damage: tuple[str, ...]
    weapon_rules: tuple[str, ...]
    type: tuple[str, ...]
    ballistic_skill: tuple[str, ...]
    toughness: tuple[str, ...]
    wounds: tuple[str, ...]
    leadership: tuple[str, ...]
    cool: tuple[str, ...]
    save: tuple[str, ...]
    invulnerable: tuple[str, ...]
    front: tuple[str, ...]
    side: tuple[str, ...]
    rear: tuple[str, ...]
    hull_points: tuple[str, ...]
    movement: tuple[str, ...]
    weapon_skill: tuple[str, ...]
    melee_strength: tuple[str, ...]
    initiative: tuple[str, ...]
    attacks: tuple[str, ...]
    willpower: tuple[str, ...]
    initiative_modifier: tuple[str, ...]
    attacks_modifier: tuple[str, ...]
    strength_modifier: tuple[str, ...]


class Template(_Table):
    name: str
    range: Size
    models: Models


class AssumedCoverage(_Table):
    markers: Annotated[dict[Size, Models], Field(min_length=1)]
    templates: dict[str, Template]
    lone_base_mm: Size
    lone_hull_mm: Size


class Classic(_Table):
    partly_covered_hit_on: Roll
    pinning_modifier: int


class Rulebook(_Table):
    format: Literal[1]
    dice: Dice
    statuses: Statuses
    weapon_rules: dict[str, WeaponMechanism]
    checks: dict[str, Check]
    model_rules: dict[str, tuple[ModelMechanism, ...]]
    no_effect: NoEffect
    columns: Columns
    counts_in_names: dict[str, Annotated[int, Field(ge=1, le=12)]]
    coverage: AssumedCoverage
    cover: dict[str, Save]
    targets: dict[str, Target]
    classic: Classic

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        checked = (check.status for check in self.checks.values())
        for status in (self.statuses.routed, *self.dice.glancing_hit, *checked):
            if status not in self.statuses.all:
                raise ValueError(f'"{status}" is not among statuses.all')
        for key, target in self.targets.items():
            if fault := target_fault(target):
                raise ValueError(f"targets.{key}: {fault}")
        return self

    @cached_property
    def weapon_rules_by_key(self) -> dict[str, WeaponMechanism | Check]:
        both: dict[str, WeaponMechanism | Check] = {**self.checks, **self.weapon_rules}
        return {name.casefold(): meaning for name, meaning in both.items()}

    @cached_property
    def model_rules_by_key(self) -> dict[str, tuple[ModelMechanism, ...]]:
        both = dict.fromkeys(self.no_effect.model_rules, ()) | self.model_rules
        return {name.casefold(): mechanisms for name, mechanisms in both.items()}


def target_fault(target: Target) -> str | None:
    """Why the odds against this target cannot be worked out, if there is a reason."""
    if not 1 <= target.models <= MOST_MODELS:
        return f"a target has 1 to {MOST_MODELS} models"
    if not 1 <= target.wounds <= MOST_WOUNDS:
        return f"a model has 1 to {MOST_WOUNDS} Wounds or Hull Points"
    if target.is_vehicle and target.models > 1:
        return "a vehicle target is one model"
    if target.base_mm is not None and not 0 < target.base_mm <= 1000:
        return "a base is up to 1000 mm across"
    return None


def split_rule(rule: str) -> tuple[str, str]:
    """'Blast (3")' gives ('blast', '3"'). Community data sometimes drops the closing bracket."""
    name, _, value = rule.partition("(")
    return name.strip().casefold(), value.strip().removesuffix(")").strip()


def whole_number(value: str) -> int | None:
    """Reads 3, 3+, 3++ and 3"."""
    match = re.fullmatch(r'\s*([0-9]{1,3})\s*[+"”″]{0,2}\s*', value)
    return int(match[1]) if match else None
