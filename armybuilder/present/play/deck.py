"""What a deck of cards holds, and which of its cards an edit has outdated."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report
from armybuilder.present.basis import Basis, data_stamp
from armybuilder.present.datasheets import units_as_they_come
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.entries import UnitEntry, unit_entry
from armybuilder.present.play.rules import RuleBook
from armybuilder.present.wording import dotted


class Deck(NamedTuple):
    name: str
    units: Sequence[UnitEntry]
    book: RuleBook
    caution: str  # For every sheet: a verdict other than legal, and house rules.
    data: str
    stamp: str


def list_deck(report: Report, only: Collection[int] = ()) -> Deck:
    army = Briefing(report, only, statuses=True)
    head = army.masthead
    caution = dotted(
        "" if head.legal else f"{head.verdict} list", "House rules" * bool(head.proviso)
    )
    return Deck(head.name, list(army.units.values()), army.book, caution, head.data, head.stamp)


def datasheet_deck(catalogue: Catalogue, names: Sequence[str], faction_id: str | None) -> Deck:
    units, info = units_as_they_come(catalogue, names, faction_id), catalogue.info
    book = RuleBook(catalogue, units, statuses=True)
    entries = [unit_entry(unit, None, f"unit-{n}", book) for n, unit in enumerate(units)]
    keys = {unit.key for unit in units}
    changed = tuple(rule.name for rule in info.house_rules if rule.unit_id in ("", *keys))
    caution = "House rules" * bool(changed)
    return Deck(
        info.name, entries, book, caution, Basis((info,), changed).in_full, data_stamp(info)
    )


def changed_cards(report: Report, earlier: Report) -> list[int]:
    """The ids of the units whose cards, as printed for `earlier`, are now wrong or missing."""
    printed = {(entry.label, entry.about, entry) for entry in Briefing(earlier).units.values()}
    return [e.id for e in Briefing(report).units.values() if (e.label, e.about, e) not in printed]
