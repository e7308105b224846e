"""Moves a list's Militia between our datasheets and the community's Horus Heresy data."""

from typing import NamedTuple

from armybuilder.app.data.game_data import bundled_data
from armybuilder.app.data.list_data import newest_heresy_data, with_our_rules
from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.engine import Report, evaluate
from armybuilder.files.errors import InputError
from armybuilder.formats.bridge.homeward import has_their_militia, home_for
from armybuilder.sources.linking.joining import is_ours, is_theirs


class Converted(NamedTuple):
    report: Report
    losses: tuple[str, ...] = ()  # What is left out or costs something else there.
    changes: tuple[str, ...] = ()  # Where the other side's rules are not the same.
    prices: tuple[str, ...] = ()  # Of the losses, those of what is there but at another price.

    @property
    def left_out(self) -> tuple[str, ...]:
        return tuple(loss for loss in self.losses if loss not in self.prices)


def has_our_militia(report: Report) -> bool:
    return any(is_ours(source.info.id) for source in report.sources)


def to_community(report: Report, data: Catalogue | None = None) -> Converted:
    """To `data`, else the set that its allies are on, else the newest. Raises DataNotInstalled."""
    sources = (*(data.sources if data else ()), *report.sources)
    theirs = next((each for each in sources if is_theirs(each.info.id)), None)
    target = data if data and not is_theirs(data.info.id) else theirs or newest_heresy_data()
    target = with_our_rules(target)
    return _converted(report, target)


def to_datasheets(report: Report) -> Converted:
    """Allies stay on the data that they are on."""
    if not has_their_militia(report):
        raise InputError("it has no Militia to move to the built-in datasheets")
    return _converted(report, *home_for(report, bundled_data()))


def _converted(old: Report, target: Catalogue, militia: Faction | None = None) -> Converted:
    from armybuilder.formats.bridge.lists import convert
    from armybuilder.formats.bridge.rules import rules_left_behind

    conversion = convert(old.roster, old.catalogue, target, militia)
    new = evaluate(conversion.roster, target)
    changes = list(rules_left_behind(old, new))
    if old.verdict is not new.verdict:
        changes.append(f"The list is {old.verdict} here, and {new.verdict} there.")
    return Converted(new, conversion.losses, tuple(changes), tuple(map(str, conversion.prices)))
