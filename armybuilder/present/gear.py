"""Walks over what units and models hold."""

from collections.abc import Iterable, Iterator

from armybuilder.catalogue.info import Use
from armybuilder.engine import GearView, ModelView, ProfileView, UnitView


def is_blank(value: str) -> bool:
    return value.strip() in ("", "-", "–", "—")


def all_gear(gear: Iterable[GearView], holders: int = 1) -> Iterator[tuple[GearView, int]]:
    """Each item, however deeply it is held, and how many of it `holders` have between them."""
    for item in gear:
        yield item, holders * item.count
        yield from all_gear(item.gear, holders * item.count)


def profiles_held(holder: UnitView | ModelView | GearView) -> list[ProfileView]:
    return [*holder.profiles, *(p for item, _ in all_gear(holder.gear) for p in item.profiles)]


def all_profiles(unit: UnitView) -> list[ProfileView]:
    held = [*profiles_held(unit), *(p for model in unit.models for p in profiles_held(model))]
    return list(dict.fromkeys(held))


def is_armed(item: GearView) -> bool:
    return any(profile.use is Use.WEAPON for profile in profiles_held(item))
