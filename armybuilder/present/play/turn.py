"""The turn and the tables, cut to one army."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from armybuilder.catalogue.glossary import first_value
from armybuilder.catalogue.info import PHASE, REACTION, TOPIC, Rule, RuleRef
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import Report, RuleView, UnitView
from armybuilder.present.army import army_rules
from armybuilder.present.play.core import STATUS
from armybuilder.present.play.prose import Grid
from armybuilder.present.play.rules import RuleBook, RuleEntry, RuleLine, Topic
from armybuilder.present.play.runs import Runs, strong
from armybuilder.present.units import rules_of, type_names
from armybuilder.present.wording import counted

_MOST_NAMED = 2


class Item(NamedTuple):
    line: RuleLine
    grids: tuple[Grid, ...] = ()
    full: RuleEntry | None = None  # For where there is room for it.

    @property
    def linked(self) -> RuleLine:
        return self.line._replace(key=self.full.key) if self.full else self.line


class Phase(NamedTuple):
    name: str
    summary: Runs  # Empty if it has steps.
    steps: tuple[RuleLine, ...]
    reminders: tuple[RuleLine, ...]  # This army's own rules, with the units that have them.
    weapon_reminders: tuple[RuleLine, ...]


class Part(NamedTuple):
    title: str
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class TurnSheet:
    reaction_points: int
    phases: tuple[Phase, ...]
    parts: tuple[Part, ...]
    notice: str

    @property
    def full_texts(self) -> list[RuleEntry]:
        return [item.full for part in self.parts for item in part.items if item.full]


def turn_sheet(report: Report, book: RuleBook) -> TurnSheet | None:
    """None for a game whose core rules we do not have."""
    if not (phases := book.core.of_kind(PHASE)):
        return None
    army = _Army(report, book)
    topics = book.core.of_kind(TOPIC)
    brought = [rule for topic in topics for rule in _brought(topic)]
    allotment = next((army.value_of(rule) for rule in brought if rule.by_limit), 0)
    parts = (Part(t.name, tuple(army.items(t))) for t in topics if t.brings and army.meets(t))
    notice = " ".join(topic.summary for topic in topics if not topic.brings)
    return TurnSheet(allotment, tuple(map(army.phase, phases)), tuple(parts), notice)


def _brought(topic: Rule) -> list[Rule]:
    return [info.rule for info in topic.brings if isinstance(info, RuleRef)]


class _Army:
    def __init__(self, report: Report, book: RuleBook) -> None:
        self._book, self._units = book, report.fielded_units
        self._limit: Number = report.points if report.limit is None else report.limit
        self._holders: dict[RuleView, list[UnitView]] = {rule: [] for rule in book.army}
        for unit in self._units:
            for rule in book.rules_of(unit):
                self._holders.setdefault(rule, []).append(unit)
        held = [*army_rules(report), *(rule for unit in self._units for rule in rules_of(unit))]
        self._names = {first_value(rule.name)[0] for rule in held}
        self._names.update(name for unit in self._units for name in type_names(unit))

    def meets(self, rule: Rule) -> bool:
        return not rule.needs or not self._names.isdisjoint(rule.needs)

    def value_of(self, rule: Rule) -> int:
        return [value for least, value in rule.by_limit if least <= max(0, self._limit)][-1]

    def phase(self, phase: Rule) -> Phase:
        grids = (block for block in self._book.prose(phase.text) if isinstance(block, Grid))
        steps = tuple(
            RuleLine("".join(run.text for run in row[0]), "", row[-1])
            for grid in grids
            for row in grid.rows[1:]
        )
        lines = self._lines({r: u for r, u in self._holders.items() if self._is_in(phase, r)})
        lines = [line for line in lines if self._book.topic_of(line.key) is not Topic.REACTIONS]
        of_weapons = [line for line in lines if self._book.topic_of(line.key) is Topic.WEAPON]
        summary = () if steps else self._book.in_a_line(phase.summary)
        own = tuple(line for line in lines if line not in of_weapons)
        return Phase(phase.name, summary, steps, own, tuple(of_weapons))

    def items(self, topic: Rule) -> Iterator[Item]:
        rules = [rule for rule in _brought(topic) if self.meets(rule)]
        for rule in rules:
            text = self._book.in_a_line(rule.summary)
            key = self._book.key_named(rule.name) if rule.kind == STATUS else ""
            full = RuleEntry(
                key or f"core-{rule.id}", rule.name, Topic.CORE, self._book.prose(rule.text)
            )
            grids = [block for block in full.text if isinstance(block, Grid)]
            if rule.by_limit:
                amount = counted(self.value_of(rule), "point")
                text, grids = (strong(f"{amount} in each enemy turn."),), []
            yield Item(RuleLine(rule.name, "", text), tuple(grids), full)
        if any(rule.kind == REACTION for rule in rules):
            keys = {entry.key for entry in self._book.topics.get(Topic.REACTIONS, ())}
            own = {r: u for r, u in self._holders.items() if self._book.key_of(r) in keys}
            named = {rule.name for rule in rules}
            yield from (Item(line) for line in self._lines(own) if line.title not in named)

    def _is_in(self, phase: Rule, rule: RuleView) -> bool:
        if twin := self._book.core.twin(rule):
            return phase.name in twin.when
        return any(cue.casefold() in rule.text.casefold() for cue in phase.cues)

    def _lines(self, holders: Mapping[RuleView, Sequence[UnitView]]) -> list[RuleLine]:
        lines = []
        for line in self._book.lines(holders):
            rules = (rule for rule in holders if self._book.key_of(rule) == line.key)
            units = {unit.id: unit.name for rule in rules for unit in holders[rule]}
            names = tuple(dict.fromkeys(units.values()))
            many = (counted(len(units), "unit"),)
            lines.append(line._replace(holders=names if len(names) <= _MOST_NAMED else many))
        return lines
