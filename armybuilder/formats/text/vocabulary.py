"""The names that each entry or faction answers to, worked out once for each."""

from collections.abc import Callable
from functools import cache, reduce, wraps
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from armybuilder.catalogue.definitions import Container, Definition, Entry, Group, Option
from armybuilder.catalogue.effects import ANNOTATION, NAME, Effect, Op
from armybuilder.catalogue.english import annotated
from armybuilder.catalogue.queries import MODEL, UPGRADE
from armybuilder.formats.bridge.table import table
from armybuilder.formats.text.names import Names, fold, key_of, words_of

PRIME = "prime"

_T = TypeVar("_T")
_DEEPEST = 4
_FILLERS = (
    *("", "none", "all", "stock", "default", "naked", "no upgrades", "upgrades", "wargear"),
    *("options", "equipment", PRIME, "prime advantage", "prime benefit"),
)


class Offer(NamedTuple):
    option: Option
    swap: Group | None = None  # The swap whose standard item it is.


class Renaming(NamedTuple):
    """An upgrade that gives a model another name, as a mount does a commander."""

    name: str
    model: str
    upgrade: str


def _once(work: Callable[[Container], _T]) -> Callable[[Container], _T]:
    done: WeakKeyDictionary[Container, _T] = WeakKeyDictionary()

    @wraps(work)
    def remembered(container: Container) -> _T:
        if container not in done:
            done[container] = work(container)
        return done[container]

    return remembered


def names_of(definition: Definition) -> tuple[str, ...]:
    return (definition.name, *definition.aliases)


def is_model(entry: Entry) -> bool:
    """A model, or a crew of them."""
    return entry.type != UPGRADE or bool(entry.included)


@cache
def needless_keys() -> frozenset[str]:
    """Of what only the community's data has, as it has "Prime Unit"."""
    return frozenset(map(key_of, (*table().scaffolding, *table().unlock_choices.values())))


def is_filler(name: str) -> bool:
    """A word that stands where an option might, and takes none."""
    return key_of(name) in map(key_of, _FILLERS)


@_once
def names_in(container: Container) -> Names[Offer]:
    """Fixed wargear may be named too, where no option has its name."""
    offers = [Offer(option) for option in container.options.values()]
    fixed = []
    if isinstance(container, Entry):
        offers += [Offer(swap.standard, swap) for swap in container.swaps if swap.standard]
        taken = {fold(name) for offer in offers for name in names_of(offer.option.entry)}
        fixed = [Offer(o) for o, _ in container.carries if fold(o.entry.name) not in taken]
    offers += fixed
    return Names(
        ((name, offer) for offer in offers for name in names_of(offer.option.entry)),
        (
            (name, offer)
            for offer in offers
            if not is_model(offer.option.entry)
            for held, _ in offer.option.entry.carries
            for name in names_of(held.entry)
        ),
        ((name, offer) for offer in offers for name in _shown_names(offer.option.entry)),
    )


@_once
def units_by_model(faction: Container) -> Names[Offer]:
    return Names(
        (name, Offer(unit))
        for unit in faction.options.values()
        for name in (
            *(
                option.entry.name
                for option in unit.entry.options.values()
                if is_model(option.entry)
            ),
            *(renaming.name for renaming in renamings(unit.entry).values()),
        )
    )


@_once
def vocabulary(container: Container) -> dict[str, set[str]]:
    """The key of every name at any depth within it, with the keys of those that hold it."""
    found: dict[str, set[str]] = {key: set() for key in renamings(container)}
    level, seen = [container], {container.target_id or container.id}
    for _ in range(_DEEPEST):
        holders, level = level, []
        for holder in holders:
            above = key_of(holder.name)
            for name, (option, _) in names_in(holder).named:
                entry = option.entry
                for each in (name, *_shown_names(entry)):
                    found.setdefault(key_of(each), set()).add(above)
                if (same := entry.target_id or entry.id) not in seen or is_model(entry):
                    seen.add(same)
                    level += [entry] if entry.members or entry.carries else []
    found.pop("", None)
    return found


@_once
def renamings(unit: Container) -> dict[str, Renaming]:
    """By the key of the new name."""
    found = {}
    for model in (option.entry for option in unit.options.values() if option.entry.type == MODEL):
        for option in (*unit.options.values(), *model.options.values()):
            for effect in () if is_model(option.entry) else option.entry.effects.reaching:
                name = str(effect.value)
                if effect.field == NAME and effect.op is Op.SET:
                    if words_of(name)[-1:] == words_of(model.name)[-1:]:
                        found[key_of(name)] = Renaming(name, model.name, option.entry.name)
    return found


def _shown_names(entry: Entry) -> list[str]:
    """What the data may make of its name: by each change alone, and by all that add to it."""
    if not entry.effects.on:
        return []
    changes = entry.effects.on.get(NAME, ())
    names = [_changed(name, change) for name in names_of(entry) for change in changes]
    names += [reduce(_changed, changes, name) for name in names_of(entry) if len(changes) > 1]
    notes = [str(each.value) for each in entry.effects.on.get(ANNOTATION, ())]
    bare = (*names_of(entry), *names)
    return [*names, *(annotated(name, note) for name in bare for note in notes)]


def _changed(name: str, change: Effect) -> str:
    value = str(change.value)
    results = {
        Op.SET: value,
        Op.APPEND: f"{name}{change.join}{value}",
        Op.PREPEND: f"{value}{change.join}{name}",
        Op.REPLACE: name.replace(change.find, value) if change.find else name,
    }
    return results.get(change.op, name)
