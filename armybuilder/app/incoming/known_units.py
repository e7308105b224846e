"""The units of all installed data, by name, found without opening any faction."""

from weakref import WeakKeyDictionary

from armybuilder.app.data.game_data import bundled_data, data_sets, load_data
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.event import Sort

_names: WeakKeyDictionary[Catalogue, set[str]] = WeakKeyDictionary()


def known_units(data: Catalogue | None) -> set[str]:
    """Of the bundled datasheets, and of `data` or else the newest set of each game."""
    newest = {each.system_id: each.path for each in reversed(data_sets().installed())}
    others = data.sources if data else map(load_data, newest.values())
    return {name for each in (bundled_data(), *others) for name in _units_of(each)}


def _units_of(catalogue: Catalogue) -> set[str]:
    if catalogue not in _names:
        if catalogue.make_names:
            names = {name for name, sort in catalogue.make_names() if sort is Sort.UNIT}
        else:
            roots = (o.entry for each in catalogue.factions.values() for o in each.options.values())
            names = {root.name for root in roots if not root.setting}
        _names[catalogue] = names
    return _names[catalogue]
