"""Compares a list with its conversion, so that nothing is lost or changed without a word."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import Report
from armybuilder.engine.queries import Node, name_of, nodes_of
from armybuilder.roster.model import Force, Roster, Selection, SlotNote
from armybuilder.roster.tree import all_forces, all_selections

_LONGEST_QUOTE = 40


def label(node: Node) -> str:
    return (node.record and node.record.custom_name) or name_of(node).strip()


class PriceChange(NamedTuple):
    unit: str  # Empty for the whole list.
    before: Number
    after: Number

    def __str__(self) -> str:
        return f"{self._costs} points there, not {show_number(self.before)}."

    def as_read(self) -> str:
        return f"{self._costs} points; the file says {show_number(self.before)}."

    @property
    def _costs(self) -> str:
        subject = f"{self.unit} costs" if self.unit else "The list comes to"
        return f"{subject} {show_number(self.after)}"


def price_changes(old: Report, new: Report, units: Mapping[Node, int]) -> Iterator[PriceChange]:
    """`units` gives the new id of each old unit."""
    for unit, new_id in units.items():
        before = unit.cost(old.catalogue.points)
        after = nodes_of(new)[new_id].cost(new.catalogue.points)
        if before != after:
            yield PriceChange(label(unit), before, after)
    if new.points != old.points:
        yield PriceChange("", old.points, new.points)


def left_out(old: Report, new: Report) -> Iterator[str]:
    """What the player wrote, limited or attached that the new list lacks."""
    for cost, _ in old.roster.limits:
        if cost != old.catalogue.points and new.roster.limit(cost) is None:
            known = old.catalogue.cost_types.get(cost)
            yield f"The limit on {known.name if known else cost} is left out."
    for kind, words in sorted(_writing(old.roster) - _writing(new.roster)):
        quoted = words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE]}…"
        yield f'The {kind} "{" ".join(quoted.split())}" is left out.'
    if lost := _ties(old.roster) - _ties(new.roster):
        yield f"{lost} of the attachments between units {'is' if lost == 1 else 'are'} left out."


def _writing(roster: Roster) -> set[tuple[str, str]]:
    """Whatever the player typed. Stacks are split and joined, so a repeat counts once."""
    records: list[Force | Selection | SlotNote] = [*all_forces(roster), *all_selections(roster)]
    records += [note for force in all_forces(roster) for note in force.slot_notes]
    written = [("name", record.custom_name) for record in records]
    written += [("note", record.note) for record in records]
    return {pair for pair in written if pair[1]}


def _ties(roster: Roster) -> int:
    return sum(len(selection.attachments) for selection in all_selections(roster))
