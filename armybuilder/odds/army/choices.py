"""Which of a unit's option groups are choices of ranged weapon."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from armybuilder.engine import Choice, ChoiceGroup, Control, GearView, ProfileView
from armybuilder.files.errors import InputError
from armybuilder.odds.tables import bundled_tables, own_file

if TYPE_CHECKING:
    from armybuilder.odds.rulebook import Rulebook

RANGED_CHARACTERISTICS = ("range", "firepower", "strength", "ap", "damage")


@dataclass(frozen=True, slots=True)
class RangedProfiles:
    """Knows a profile that the calculator can fire by its headings, which other games lack."""

    headings: Sequence[Sequence[str]]
    never_fired: Sequence[str]

    def __contains__(self, profile: ProfileView) -> bool:
        present = {stat.name for stat in profile.stats}
        return all(present.intersection(names) for names in self.headings) and not any(
            profile.name.casefold() == name.casefold() for name in self.never_fired
        )

    def found_in(self, gear: GearView) -> bool:
        return any(profile in self for profile in gear.profiles) or any(
            self.found_in(inner) for inner in gear.gear
        )


def ranged_profiles(rulebook: "Rulebook") -> RangedProfiles:
    headings = [getattr(rulebook.columns, name) for name in RANGED_CHARACTERISTICS]
    return RangedProfiles(headings, rulebook.no_effect.weapons)


def is_weapon_choice(group: ChoiceGroup) -> bool:
    """Whether it offers two ranged weapons or more. Cheap enough to ask of every group."""
    inner = (control for control in group.controls if isinstance(control, ChoiceGroup))
    if group.most is None and any(map(is_weapon_choice, inner)):
        return False  # Only a heading over choices that have nothing to do with each other.
    ranged = _ranged_profiles_now()
    armed = (choice for choice in offered(group) if ranged.found_in(choice.gear))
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


def _ranged_profiles_now() -> RangedProfiles:
    if own_file():
        from armybuilder.odds.loading import load_rulebook

        # A fault in the player's file is reported where the odds are shown.
        with suppress(InputError):
            return ranged_profiles(load_rulebook())
    tables = bundled_tables()
    headings = [tables["columns"][name] for name in RANGED_CHARACTERISTICS]
    return RangedProfiles(headings, tables["no_effect"]["weapons"])
