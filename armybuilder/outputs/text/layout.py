"""A list's header and detachments as rows, around whatever stands for its units."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from armybuilder.catalogue.numbers import plain_number
from armybuilder.engine import Report, Verdict
from armybuilder.engine.queries import Node, top_of
from armybuilder.formats.text.forces import army_of, qualifier_of
from armybuilder.formats.text.header import HOUSE_RULES, NOT_CHECKED, NOT_LEGAL
from armybuilder.formats.text.vocabulary import names_in
from armybuilder.formats.text.writing import INDENT, Spelling, one_line, qualified, titled
from armybuilder.present.basis import basis_of

_MARKDOWN = re.compile(r"[\\`*_~|<>#]|\[(?![^\[\]]*\d(?: pts)?\]$)")


class Part(Enum):
    NAME = auto()
    HEADER = auto()
    FORCE = auto()
    BODY = auto()


class Row(NamedTuple):
    part: Part
    text: str
    depth: int = 0  # In forces.
    lead: int = 0  # How much of its start Markdown puts in bold.
    units: tuple[Node, ...] = ()  # Those that it stands for.


Units = Callable[[list[Node]], Sequence[Row]]


class Layout:
    def __init__(self, report: Report, spelling: Spelling, units: Units, is_full: bool) -> None:
        self._report, self._spelling, self._units, self._is_full = report, spelling, units, is_full
        self._tops = top_of(report).forces
        self._faction = self._tops[0].faction if self._tops else None

    def rows(self) -> list[Row]:
        implied = [top for top in self._tops if self._is_implied(top)]
        total = self._spelling.price(top_of(self._report))
        rows = [Row(Part.NAME, titled(self._report.roster.name, "", total))]
        rows += [Row(Part.HEADER, line) for line in self._header()]
        for top in implied:
            rows += [Row(Part.HEADER, line) for line in self._spelling.settings(top)]
            others = [root for root in top.children if not root.entry.setting]
            rows += [Row(Part.HEADER, row) for root in others for row in self._spelling.unit(root)]
        rows += [Row(Part.HEADER, line) for line in self._closing_header()]
        for top in self._tops:
            for force in top.forces if top in implied else [top]:
                rows += self._force(force, self._faction.id if self._faction else "", 0)
        return rows

    def _header(self) -> Iterator[str]:
        roster, catalogue = self._report.roster, self._report.catalogue
        if self._faction:
            yield f"Faction: {self._faction.name.strip()}"
        if roster.player:
            yield f"Player: {one_line(roster.player)}"
        for cost, limit in roster.limits:
            if cost == catalogue.points:
                yield f"Limit: {plain_number(limit)}"
            elif cost in catalogue.cost_types:
                yield f"Limit ({catalogue.cost_types[cost].name}): {plain_number(limit)}"

    def _closing_header(self) -> Iterator[str]:
        report = self._report
        yield from self._spelling.notes(report.roster.note)
        if report.verdict is not Verdict.LEGAL:
            said = NOT_LEGAL if report.verdict is Verdict.ILLEGAL else NOT_CHECKED
            more = f" And {len(report.problems) - 1} more." * (len(report.problems) > 1)
            first = "it breaks a rule." if self._spelling.is_open else report.problems[0].message
            yield f"{said}: {one_line(first)}{more * (not self._spelling.is_open)}"
        if house_rules := basis_of(report).house_rule_note:
            yield f"{HOUSE_RULES}:{house_rules.partition(':')[2]}"

    def _is_implied(self, top: Node) -> bool:
        """The army, or an ally's frame, needs no line where reading would put it back as it is."""
        record, entry = top.record, top.force_entry
        assert record and top.faction and self._faction
        if top.unknown or record.custom_name or record.note or list(self._spelling.slots(top)):
            return False
        if top is self._tops[0]:
            army = army_of(self._report.catalogue, top.faction)
            fits = all(root.entry.setting or root.primary in entry.slots for root in top.children)
            return (
                fits
                and army is not None
                and army.id == top.key
                and bool(top.forces or not self._tops[1:])
            )
        own = names_in(self._faction)
        alike = [each for each in self._tops if each.faction is top.faction and each.key == top.key]
        return (
            entry.is_frame
            and top.faction is not self._faction
            and bool(top.forces and alike == [top] and self._is_implied(self._tops[0]))
            and all(inner.faction is top.faction for inner in top.forces)
            and all(
                each.entry.setting and not own.exactly(each.entry.name) for each in top.children
            )
        )

    def _force(self, force: Node, outer_faction: str, depth: int) -> Iterator[Row]:
        record, faction, parent, spelling = (
            force.record,
            force.faction,
            force.holder,
            self._spelling,
        )
        assert record and faction
        siblings = parent.force_entry.forces if parent.force else faction.forces
        name = qualified(force.definition.name, qualifier_of(force.force_entry, siblings))
        points = spelling.price(force) if self._is_full else 0
        yield Row(Part.FORCE, titled(name, record.custom_name, points), depth)
        lines = [f"Faction: {faction.name.strip()}"] if faction.id != outer_faction else []
        lines += [*spelling.notes(record.note), *spelling.slots(force), *spelling.settings(force)]
        rows = [Row(Part.BODY, line) for line in lines]
        rows += self._units([root for root in force.children if not root.entry.setting])
        yield from (row._replace(depth=depth + 1) for row in rows)
        for inner in force.forces:
            yield from self._force(inner, faction.id, depth + 1)


def indented_lines(rows: Sequence[Row]) -> Iterator[tuple[Row | None, str]]:
    for above, row in zip((None, *rows), rows, strict=False):
        if above and above.part is Part.HEADER and row.part is Part.FORCE:
            yield None, ""
        yield row, INDENT * row.depth + _labelled(row)


def flat_lines(rows: Sequence[Row]) -> Iterator[tuple[Row | None, str]]:
    """Chat programs eat indents, so a blank line sets each detachment apart."""
    for row in rows:
        if row.part is Part.FORCE:
            yield None, ""
        yield row, _labelled(row)


def markdown_lines(rows: Sequence[Row]) -> Iterator[tuple[Row | None, str]]:
    for row in rows:
        text = row.text.lstrip()
        indent = row.text[: len(row.text) - len(text)]
        if row.part in (Part.NAME, Part.FORCE):
            yield from [(None, "")] * (row.part is Part.FORCE)
            yield row, f"{'##' if row.part is Part.NAME else '###'} {_escaped(text)}"
        else:
            bold = f"**{_escaped(text[: row.lead])}**" if row.lead else ""
            yield row, f"{indent}- {bold}{_escaped(text[row.lead :])}"


def _labelled(row: Row) -> str:
    return f"Name: {row.text}".rstrip() if row.part is Part.NAME else row.text


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)
