"""The game data whose units can be targets of the odds."""

from collections.abc import Callable
from functools import partial

from armybuilder.app.data.game_data import bundled_data, data_sets, load_data
from armybuilder.catalogue.catalogue import Catalogue


def target_sources() -> list[tuple[str, Callable[[], Catalogue]]]:
    """Each by its name, with the call that loads it: our datasheets, then what is installed."""
    installed = (
        (f"{each.name}, {each.date}", partial(load_data, each.path))
        for each in data_sets().installed()
    )
    return [("Bundled datasheets", bundled_data), *installed]
