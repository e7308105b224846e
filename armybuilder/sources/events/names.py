"""Every name that an event may put a limit on, and what each stands for."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.definitions import Entry
from armybuilder.catalogue.event import Sort, Subject, after_dash, name_key
from armybuilder.catalogue.glossary import split_value
from armybuilder.catalogue.info import CHARACTERISTIC, PHASE, SUB_TYPE, TOPIC, TYPE
from armybuilder.sources.events.table import common_names, known_modes, spellings

ALLIES = "allies"
EACH_UNIT = "any one unit"

# A name that is several things means the first in Sort, and these too: one source's unit may be
# another's model, and an item of wargear is also a rule.
_ALSO = {
    Sort.UNIT: (Sort.OPTION,),
    Sort.TYPE: (Sort.SUB_TYPE,),
    Sort.DETACHMENT: (Sort.OPTION, Sort.RULE),
    Sort.OPTION: (Sort.RULE,),
}
_QUALIFIERS = {
    **{name_key(sort): sort for sort in Sort},
    "provenance": Sort.CHOICE,
    "subtype": Sort.SUB_TYPE,
    "trait": Sort.RULE,
}

Index = dict[str, dict[Sort, str]]  # From a key to how each sort of thing spells it.

_indexes: WeakKeyDictionary[Catalogue, Index] = WeakKeyDictionary()


class Names:
    def __init__(self, catalogues: Sequence[Catalogue]) -> None:
        own = [(ALLIES, Sort.ALLIES), (EACH_UNIT, Sort.EACH_UNIT)]
        own += [(common.name, Sort(common.sort)) for common in common_names()]
        self._indexes = [_indexed(own), *map(_index_of, catalogues)]

    def subject(self, name: str) -> Subject | None:
        """ "Command" is the role, and "Command sub-type" the sub-type."""
        key = name_key(name)
        for common in common_names():
            if key in map(name_key, (common.name, *common.aliases)):
                keys = {*map(name_key, (common.name, *common.means))}
                return Subject(
                    common.name, frozenset((Sort(common.sort),)), frozenset(keys), common.factions
                )
        if known := self._sorts_of(key):
            first = next(sort for sort in Sort if sort in known)
            sorts = frozenset((first, *_ALSO.get(first, ()))).intersection(known)
            keys = spellings(name)
            if chart := known_modes().charts.get(known[first]):
                sorts, keys = sorts | {Sort.DETACHMENT}, keys | {name_key(chart)}
            return Subject(known[first], sorts, frozenset(keys))
        for word, sort in _QUALIFIERS.items():
            bare = key.removesuffix(f" {word}")
            if spelt := self._sorts_of(bare).get(sort):
                return Subject(spelt, frozenset((sort,)), frozenset(spellings(bare)))
        bare, value = split_value(name)
        if value and (spelt := self._sorts_of(name_key(bare)).get(Sort.RULE)):
            shown = spelt if value.casefold() == "x" else f"{spelt} ({value})"
            return Subject(shown, frozenset((Sort.RULE,)), frozenset((name_key(shown),)))
        return None

    @cached_property
    def every(self) -> dict[str, Sort]:
        """Each name as it would be written, with what it then stands for."""
        found = {}
        for key in dict.fromkeys(key for index in self._indexes for key in index):
            known = self._sorts_of(key)
            first = next(sort for sort in Sort if sort in known)
            found[known[first]] = first
            for sort in (Sort.TYPE, Sort.SUB_TYPE):
                if sort in known and first not in (Sort.TYPE, Sort.SUB_TYPE):
                    found[f"{known[sort]} {sort}"] = sort
        return found

    def units_with(self, name: str) -> list[str]:
        """Those whose names hold this one and more."""
        units = (each for each, sort in self.every.items() if sort is Sort.UNIT and each != name)
        return [each for each in units if f" {name_key(name)} " in f" {name_key(each)} "]

    def _sorts_of(self, key: str) -> dict[Sort, str]:
        pairs = (pair for index in reversed(self._indexes) for pair in index.get(key, {}).items())
        return dict(pairs)


def _index_of(catalogue: Catalogue) -> Index:
    if catalogue not in _indexes:
        named = [
            (after_dash(f.name), Sort.FACTION) for f in catalogue.factions.values() if f.playable
        ]
        named += [(f.name, Sort.FACTION) for f in catalogue.factions.values() if f.playable]
        named += catalogue.make_names() if catalogue.make_names else _names_in(catalogue)
        _indexes[catalogue] = _indexed(named)
    return _indexes[catalogue]


def _indexed(named: Iterable[tuple[str, Sort]]) -> Index:
    index: Index = {}
    for name, sort in named:
        if key := name_key(name):
            index.setdefault(key, {}).setdefault(sort, name.strip())
    return index


def _names_in(catalogue: Catalogue) -> Iterator[tuple[str, Sort]]:
    """Of datasheets, which are small enough to walk."""
    for faction in catalogue.factions.values():
        for root in (option.entry for option in faction.options.values()):
            if not root.setting:
                yield from ((name, Sort.UNIT) for name in (root.name, *root.aliases))
            yield from _held_by(root, Sort.CHOICE if root.setting else Sort.OPTION)
        for force in (inner for army in faction.forces for inner in army.forces):
            kinds = (force.kind, f"{force.kind} Detachment") if force.kind else ()
            yield from ((name, Sort.DETACHMENT) for name in (force.name, *force.aliases, *kinds))
            yield from (
                (slot.name, Sort.ROLE) for slot in force.slots.values() if not slot.prime_of
            )
    for rule in catalogue.glossary.rules:
        if rule.kind not in (CHARACTERISTIC, PHASE, TOPIC):
            yield rule.bare_name, Sort(rule.kind) if rule.kind in (TYPE, SUB_TYPE) else Sort.RULE
    yield from ((weapon.name, Sort.OPTION) for weapon in catalogue.glossary.weapons)


def _held_by(entry: Entry, sort: Sort) -> Iterator[tuple[str, Sort]]:
    standards = (swap.standard for swap in entry.swaps if swap.standard)
    for option in (*entry.options.values(), *standards, *(each for each, _ in entry.carries)):
        yield from ((name, sort) for name in (option.entry.name, *option.entry.aliases))
        yield from _held_by(option.entry, Sort.OPTION)
