"""Which of a unit's option groups are choices of weapon."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from armybuilder.engine import Choice, ChoiceGroup, Control, GearView, ProfileView
from armybuilder.files.errors import InputError
from armybuilder.odds.tables import MELEE_COLUMNS, RANGED_COLUMNS, bundled_tables, own_file

if TYPE_CHECKING:
    from armybuilder.odds.rulebook import Rulebook


class WeaponProfiles(Struct, frozen=True):
    """Knows a profile that the calculators can use by its headings, which other games lack."""

    columns: Mapping[str, Sequence[str]]
    never_fired: Sequence[str]

    def is_ranged(self, profile: ProfileView) -> bool:
        return self._has(profile, RANGED_COLUMNS) and not any(
            profile.name.casefold() == name.casefold() for name in self.never_fired
        )

    def is_melee(self, profile: ProfileView) -> bool:
        return self._has(profile, MELEE_COLUMNS)

    def found_in(self, gear: GearView) -> bool:
        profiles = (profile for weapon in gear.weapons for profile in weapon.profiles)
        return any(self.is_ranged(profile) or self.is_melee(profile) for profile in profiles)

    def _has(self, profile: ProfileView, characteristics: Sequence[str]) -> bool:
        present = {stat.name for stat in profile.stats}
        return all(present.intersection(self.columns[name]) for name in characteristics)


def weapon_profiles(rulebook: "Rulebook") -> WeaponProfiles:
    return WeaponProfiles(vars(rulebook.columns), rulebook.no_effect.weapons)


def is_weapon_choice(group: ChoiceGroup) -> bool:
    """Whether it offers two weapons or more. Cheap enough to ask of every group."""
    inner = (control for control in group.controls if isinstance(control, ChoiceGroup))
    if group.most is None and any(map(is_weapon_choice, inner)):
        return False  # Only a heading over choices that have nothing to do with each other.
    known = _weapon_profiles_now()
    armed = (choice for choice in offered(group) if known.found_in(choice.gear))
    return next(armed, None) is not None and next(armed, None) is not None


def weapon_choices(
    controls: Sequence[Control], holder: str = ""
) -> Iterator[tuple[str, ChoiceGroup]]:
    """The outermost ones on a unit's sheet, each named with the model that makes it."""
    for control in controls:
        if isinstance(control, Choice):
            yield from weapon_choices(control.controls, control.name)
        elif is_weapon_choice(control):
            yield f"{holder}: {control.name}".removeprefix(": "), control
        else:
            yield from weapon_choices(control.controls, holder)


def offered(group: ChoiceGroup) -> Iterator[Choice]:
    return (
        choice
        for choice in group.choices
        if not choice.is_model and not choice.unknown and (choice.count or not choice.hidden)
    )


def _weapon_profiles_now() -> WeaponProfiles:
    if own_file():
        from armybuilder.odds.loading import load_rulebook

        # A fault in the player's file is reported where the odds are shown.
        with suppress(InputError):
            return weapon_profiles(load_rulebook())
    tables = bundled_tables()
    return WeaponProfiles(tables["columns"], tables["no_effect"]["weapons"])
