"""One army, ready to play. Each part is worked out on first use."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from armybuilder.engine import Report
from armybuilder.present.army import army_rules
from armybuilder.present.names import unit_numbers
from armybuilder.present.play.entries import UnitEntry, unit_entry
from armybuilder.present.play.hand_in import ListedDetachment, hand_in
from armybuilder.present.play.masthead import Masthead, masthead
from armybuilder.present.play.rules import RuleBook, RuleEntry, RuleLine, Topic
from armybuilder.present.play.turn import TurnSheet, turn_sheet
from armybuilder.present.riding import ties_by_unit


class Alike(NamedTuple):
    """Units that play alike, which paper describes once."""

    title: str  # "Militia Leman Russ Tank #1, #2"
    units: tuple[UnitEntry, ...]


class Briefing:
    def __init__(self, report: Report, only: Collection[int] = (), statuses: bool = False) -> None:
        """`only` keeps it to those units and their rules. `statuses` adds those to its book."""
        self._report, self._statuses = report, statuses
        fielded = report.fielded_units
        chosen = [unit for unit in fielded if unit.id in only]
        self._units, self._whole = chosen or fielded, not chosen

    @cached_property
    def book(self) -> RuleBook:
        army = army_rules(self._report) if self._whole else []
        return RuleBook(self._report.catalogue, self._units, army, self._statuses)

    @cached_property
    def masthead(self) -> Masthead:
        return masthead(self._report, self.book)

    @cached_property
    def army_rules(self) -> list[RuleLine]:
        return self.book.lines(self.book.army)

    @cached_property
    def detachments(self) -> tuple[ListedDetachment, ...]:
        return hand_in(self._report)

    @cached_property
    def units(self) -> dict[int, UnitEntry]:
        """By id. Ids stay out of the keys, so that the same list always gives the same file."""
        numbers, ties = unit_numbers(self._report), ties_by_unit(self._report)
        return {
            unit.id: unit_entry(
                unit, numbers.get(unit.id), f"unit-{place}", self.book, ties.get(unit.id, ())
            )
            for place, unit in enumerate(self._units, 1)
        }

    @cached_property
    def alike(self) -> list[Alike]:
        groups: dict[UnitEntry, list[UnitEntry]] = {}
        for entry in self.units.values():
            groups.setdefault(entry, []).append(entry)
        return [Alike(_title(same), tuple(same)) for same in groups.values()]

    @cached_property
    def all_texts(self) -> dict[Topic, list[RuleEntry]]:
        """The army's rules, and then the core rules that the turn sheet sums up."""
        own = {entry.key for entry in self.book.entries}
        core = [e for e in self.turn.full_texts if e.key not in own] if self.turn else []
        return self.book.topics | ({Topic.CORE: core} if core else {})

    def shared_rules(self, least: int) -> list[RuleLine]:
        """The lines that at least so many of the `alike` have, word for word."""
        units = (alike.units[0] for alike in self.alike)
        counts = Counter(line for unit in units for line in (*unit.rules, *unit.further_rules))
        return sorted(
            line for line, count in counts.items() if count >= least and line not in self.army_rules
        )

    @cached_property
    def turn(self) -> TurnSheet | None:
        return turn_sheet(self._report, self.book)


def _title(units: Sequence[UnitEntry]) -> str:
    first, *rest = (unit.label for unit in units)
    return ", ".join(
        [
            first,
            *(label.removeprefix(f"{units[0].name} ") if "#" in first else label for label in rest),
        ]
    )
