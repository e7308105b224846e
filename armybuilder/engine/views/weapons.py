"""Each weapon with its true number and mount, whichever way the data writes them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from armybuilder.catalogue import labels
from armybuilder.catalogue.info import Use
from armybuilder.catalogue.labels import Placing
from armybuilder.catalogue.limits import Bound
from armybuilder.engine.core.gauges import local_bound
from armybuilder.engine.core.nodes import Node, option_node
from armybuilder.engine.core.values import enclosing_groups, name_of
from armybuilder.engine.views.info import ProfileView
from armybuilder.engine.views.prices import unit_price


class WeaponView(Struct, frozen=True):
    name: str
    count: int
    mount: str
    profiles: tuple[ProfileView, ...]


def merged(weapons: Iterable[WeaponView], times: int = 1) -> tuple[WeaponView, ...]:
    """Those alike and on the same mount become one, in the order first met."""
    counts: Counter[tuple[str, str, tuple[ProfileView, ...]]] = Counter()
    for weapon in weapons:
        counts[weapon.name, weapon.mount, weapon.profiles] += weapon.count * times
    return tuple(WeaponView(name, n, mount, shown) for (name, mount, shown), n in counts.items())


def built_in(profiles: Iterable[ProfileView]) -> Iterator[WeaponView]:
    """The weapons among the profiles of a model or a unit itself."""
    modes: dict[str, list[ProfileView]] = {}
    for profile in profiles:
        if profile.use is Use.WEAPON:
            modes.setdefault(labels.without_mode(profile.name), []).append(profile)
    return (_weapon(name, found) for name, found in modes.items())


def weapons_of_item(
    node: Node, name: str, count: int, profiles: Iterable[ProfileView], inner: Iterable[WeaponView]
) -> tuple[WeaponView, ...]:
    """Those of `count` of an item, which has `profiles` itself and holds the weapons `inner`."""
    own = [profile for profile in profiles if profile.use is Use.WEAPON]
    plain = min(name, node.definition.name, key=len)  # Links add a mount, or drop a mode.
    weapons = merged([*_own_weapons(plain, own), *_modes_joined(inner, plain)])
    if not weapons:
        return ()
    parts = labels.placings(name)
    # Some "Four heavy bolters" must be taken four times, and are then not sixteen.
    if node.amount > 1 and parts[0].number == node.amount == local_bound(node, Bound.MIN):
        parts = (parts[0]._replace(number=0), *parts[1:])
    placed = [each for weapon in weapons for each in _placed(weapon, parts, weapons)]
    mounts = [node.entry.mount] if node.entry.mount else _mounts_of_groups(node)
    return merged(
        (
            replace(weapon, mount=mount)
            for weapon in placed
            for mount in ([weapon.mount] if weapon.mount else mounts)
        ),
        count,
    )


def is_issued_to_all(item: Node) -> bool:
    """Community data writes what every model has as one item of the unit's."""
    places, said = [item, *enclosing_groups(item)], labels.is_for_every_model(_names(item))
    if item.amount != 1 or said is not None:
        return item.amount == 1 and bool(said)
    if unit_price(item)[0] > 1:
        return True
    bounds = [(local_bound(place, Bound.MIN), local_bound(place, Bound.MAX)) for place in places]
    return (1, 1) in bounds or (not item.groups and bounds[0][1] == 1)


def issued_from(
    item: Node, weapons: Iterable[WeaponView], held: Sequence[WeaponView]
) -> list[WeaponView]:
    """What a model that has `held` gains from the `weapons` of an item that is issued to all."""
    names = {weapon.name.casefold() for weapon in held}
    if (needed := labels.bearers_in(_names(item))) and needed not in names:
        return []
    # The data may also show the profile on each model, once the unit has the item.
    shown = {profile.name for weapon in held for profile in weapon.profiles} if needed else ()
    return [weapon for weapon in weapons if weapon.profiles[0].name not in shown]


def given_up(items: Sequence[Node]) -> Iterator[Node]:
    """Some data leaves a model the weapon that it has just "exchanged" for another."""
    for taken in items:
        for group in taken.groups:
            old = labels.exchanged_in(group.name)
            if not old or any(o.entry.name.casefold() == old for o in group.options.values()):
                continue
            for item in items:
                if item.definition.name.casefold() == old and not any(item.costs.values()):
                    swaps = {labels.exchanged_in(each.name) for each in item.groups}
                    if item.amount <= taken.amount and swaps <= {"", old}:
                        yield item


def kept(holder: Node) -> Iterator[Node]:
    """And some leaves a mount bare until its weapon has been "exchanged", if only for itself."""
    for chain in holder.entry.group_chains:
        old = labels.exchanged_in((group := chain[-1]).name)
        if old and labels.placings(old)[0].mount and not group.minimums:
            if not any(group in child.groups for child in holder.children):
                within = (o for o in holder.entry.options.values() if o.groups == chain)
                for option in (o for o in within if old.endswith(o.entry.name.casefold())):
                    yield option_node(holder, option)
                    break


def _names(item: Node) -> str:
    return " / ".join([name_of(item), *(group.name for group in item.groups)])


def _own_weapons(item_name: str, profiles: Sequence[ProfileView]) -> list[WeaponView]:
    """An item's profiles are one weapon's, but for such as a rifle's and its bayonet's."""
    apart = list(built_in(profiles))
    if len(apart) > 1 and len({weapon.profiles[0].type_name for weapon in apart}) == len(apart):
        return apart
    return [_weapon(item_name, profiles)] if profiles else []


def _weapon(item_name: str, profiles: Sequence[ProfileView]) -> WeaponView:
    stems = list({labels.without_mode(profile.name): None for profile in profiles})
    if len(stems) > 1:
        name = item_name
    elif len(profiles) > 1 or item_name.partition(" - ")[0].casefold() == stems[0].casefold():
        name = stems[0]
    else:
        name = profiles[0].name
    return WeaponView(name, 1, "", tuple(profiles))


def _modes_joined(inner: Iterable[WeaponView], item_name: str) -> list[WeaponView]:
    """Some data writes each of a weapon's profiles as an item within it."""
    weapons = list(inner)
    profiles = [profile for weapon in weapons for profile in weapon.profiles]
    alike = {(labels.without_mode(each.name), each.count) for each in weapons}
    if alike == {(item_name, 1)} and len(set(profiles)) == len(weapons):
        return [replace(weapons[0], name=item_name, profiles=tuple(profiles))]
    return weapons


def _placed(
    weapon: WeaponView, parts: Sequence[Placing], held: Sequence[WeaponView]
) -> list[WeaponView]:
    """The weapon as the parts of its item's name that speak of it have it."""
    if len(held) > 1:
        parts = [part for part in parts if _spoken_of(part, held) is weapon]
    # What the weapon's own name says is no count and no mount: "Two heads", "Hull breaker".
    own = labels.placings(weapon.name)[0]
    said = [
        (0 if part.number == own.number else part.number, part.mount * (part.mount != own.mount))
        for part in parts
    ]
    said = [(number, mount) for number, mount in said if number or mount]
    if len(said) > 1 and weapon.count == 1:
        return [replace(weapon, count=number or 1, mount=mount) for number, mount in said]
    number, mount = said[0] if said else (0, "")
    return [replace(weapon, count=max(weapon.count, number), mount=weapon.mount or mount)]


def _spoken_of(part: Placing, held: Sequence[WeaponView]) -> WeaponView | None:
    named = [weapon for weapon in held if labels.words(weapon.name) <= part.words]
    best = max(named, key=lambda weapon: len(weapon.name), default=None)
    # One weapon on two mounts has been counted where it is held.
    return best if best and sum(weapon.name == best.name for weapon in held) == 1 else None


def _mounts_of_groups(node: Node) -> list[str]:
    """A group such as "Hull (Left) and Hull (Right)" puts one on each."""
    swaps = node.holder.entry.swaps if node.holder.root else ()
    own = [swap for swap in swaps if swap.standard and swap.standard.entry is node.definition]
    for group in reversed(node.groups or own):
        if mounts := [part.mount for part in labels.placings(group.name) if part.mount]:
            return mounts
    return [""]
