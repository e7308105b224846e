"""The contents of firepower.toml: dice tables, what each rule does, presets and assumptions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from armybuilder.odds.meanings import ModelMechanism, WeaponMechanism
from armybuilder.odds.modifiers import modifier
from armybuilder.odds.profiles import MeleeWeapon, Target

MOST_MODELS = 100
MOST_WOUNDS = 40
MOST_ATTACKS = 30

_Meaning = TypeVar("_Meaning")

Roll = Annotated[int, Field(ge=1, le=7)]
Save = Annotated[int, Field(ge=2, le=6)]
RollBySkill = Annotated[tuple[Roll, ...], Field(min_length=1)]
Models = Annotated[int, Field(ge=1, le=MOST_MODELS)]
Size = Annotated[float, Field(gt=0, le=1000)]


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


class MeleeHitRolls(_Table):
    double: Roll
    higher: Roll
    equal: Roll
    lower: Roll
    half: Roll


class Bonus(_Table):
    """Combat resolution points, for a side with a living model that meets every condition."""

    points: int
    model_has: tuple[str, ...] = ()
    model_lacks: tuple[str, ...] = ()
    enemy_has_status: bool = False


class Charge(_Table):
    furthest: Annotated[int, Field(ge=1, le=99)]
    set_up: Annotated[dict[int, int], Field(min_length=1)]
    dice: Annotated[int, Field(ge=1, le=6)]
    barred_by: tuple[str, ...]


class Melee(_Table):
    to_hit: MeleeHitRolls
    vehicle_weapon_skill: Annotated[int, Field(ge=1)]
    vehicle_facing: Literal["front", "side", "rear"]
    initiative_with_status: int
    outnumbering_points: int
    bulky_counts_for: tuple[Literal["attacks", "resolution"], ...]
    basic_weapon: MeleeWeapon
    charge: Charge
    weapon_rules: dict[str, WeaponMechanism]
    model_rules: dict[str, tuple[ModelMechanism, ...]]
    bonuses: dict[str, Bonus]
    no_effect: tuple[str, ...]


class Judging(_Table):
    good_answer_percent: Annotated[int, Field(ge=1, le=100)]
    usual_range: Annotated[int, Field(ge=1, le=999)]
    static_range: Annotated[int, Field(ge=1, le=999)]


@dataclass(frozen=True, eq=False, slots=True)
class Vocabulary:
    """What each rule means in one phase, by its name in lower case."""

    weapon_rules: Mapping[str, WeaponMechanism | Check]
    model_rules: Mapping[str, tuple[ModelMechanism, ...]]
    book: "Rulebook"


class Rulebook(_Table):
    format: Literal[1]
    dice: Dice
    statuses: Statuses
    weapon_rules: dict[str, WeaponMechanism]
    checks: dict[str, Check]
    model_rules: dict[str, tuple[ModelMechanism, ...]]
    no_effect: NoEffect
    columns: Columns
    coverage: AssumedCoverage
    cover: dict[str, Save]
    targets: dict[str, Target]
    melee: Melee
    judging: Judging
    classic: Classic

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        checked = (check.status for check in self.checks.values())
        for status in (self.statuses.routed, *self.dice.glancing_hit, *checked):
            if status not in self.statuses.all:
                raise ValueError(f'"{status}" is not among statuses.all')
        if fault := weapon_fault(self.melee.basic_weapon):
            raise ValueError(f"melee.basic_weapon: {fault}")
        for key, target in self.targets.items():
            if fault := target_fault(target):
                raise ValueError(f"targets.{key}: {fault}")
        return self

    @cached_property
    def in_shooting(self) -> Vocabulary:
        weapons: dict[str, WeaponMechanism | Check] = {**self.checks, **self.weapon_rules}
        models = dict.fromkeys(self.no_effect.model_rules, ()) | self.model_rules
        return Vocabulary(_by_key(weapons), _by_key(models), self)

    @cached_property
    def in_melee(self) -> Vocabulary:
        """As in shooting, but for checks, which melee never forces, and for what [melee] says."""
        melee, shooting = self.melee, self.in_shooting
        weapons = dict.fromkeys(self.checks, WeaponMechanism.NO_EFFECT) | self.weapon_rules
        harmless = dict.fromkeys(
            (*melee.no_effect, *melee.bonuses, *weapons, *melee.weapon_rules), ()
        )
        models = _by_key(harmless) | dict(shooting.model_rules) | _by_key(melee.model_rules)
        return Vocabulary(_by_key(weapons) | _by_key(melee.weapon_rules), models, self)


def _by_key(meanings: Mapping[str, _Meaning]) -> dict[str, _Meaning]:
    return {split_rule(name)[0]: meaning for name, meaning in meanings.items()}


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
    if not 0 <= target.attacks <= MOST_ATTACKS:
        return f"a model has 0 to {MOST_ATTACKS} Attacks"
    faults = (*map(weapon_fault, target.melee_weapons), *map(target_fault, target.kinds))
    return next(filter(None, faults), None)


def weapon_fault(weapon: MeleeWeapon) -> str | None:
    for column, dice_allowed in (
        (weapon.initiative, False),
        (weapon.attacks, True),
        (weapon.strength, False),
    ):
        if not (change := modifier(column)) or (change.die and not dice_allowed):
            return f'"{column}" is not a letter, a signed number or a plain number'
    return None


def split_rule(rule: str) -> tuple[str, str]:
    """'Blast (3")' gives ('blast', '3"'). Community data sometimes drops the closing bracket."""
    name, _, value = rule.partition("(")
    return name.strip().casefold().replace("’", "'"), value.strip().removesuffix(")").strip()


def whole_number(value: str) -> int | None:
    """Reads 3, 3+, 3++ and 3"."""
    match = re.fullmatch(r'\s*([0-9]{1,3})\s*[+"”″]{0,2}\s*', value)
    return int(match[1]) if match else None
