"""Writes a list as text. Every style reads back as the same army."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import IntEnum
from functools import cache
from itertools import groupby

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report, evaluate
from armybuilder.engine.queries import Node, nodes_of
from armybuilder.files.errors import InputError
from armybuilder.formats.text.dialects import split
from armybuilder.formats.text.reading import read_draft
from armybuilder.formats.text.writing import Spelling, indented, titled
from armybuilder.outputs.text.layout import (
    Layout,
    Part,
    Row,
    flat_lines,
    indented_lines,
    markdown_lines,
)
from armybuilder.outputs.text.styles import Style
from armybuilder.present.summary import summary_of
from armybuilder.roster.model import Force, Selection
from armybuilder.roster.tree import all_selections

_Lines = Callable[[Sequence[Row]], Iterator[tuple[Row | None, str]]]


class _Detail(IntEnum):
    SHORT_NAMES = 0  # The army pane's line.
    FULL_NAMES = 1
    BY_MODEL = 2
    QUALIFIED = 3  # Says which of two options with one name.
    FULL = 4


def write_text(report: Report, style: Style = Style.FULL) -> str:
    spelling = Spelling(report, is_open=style is Style.OPPONENT)
    if style is not Style.FULL:
        lines = markdown_lines if style is Style.MARKDOWN else flat_lines
        return _Compact(report, spelling, lines).text()

    def units(roots: list[Node]) -> list[Row]:
        return [Row(Part.BODY, line) for root in roots for line in spelling.unit(root)]

    rows = Layout(report, spelling, units, is_full=True).rows()
    return "".join(f"{line}\n" for _, line in indented_lines(rows))


def text_as_printed(report: Report) -> str:
    """For a PDF to carry, so without what its pages leave out."""

    def shown(stack: Selection, is_unit: bool) -> Selection:
        return replace(
            stack,
            note=stack.note if is_unit else "",
            children=tuple(shown(child, False) for child in stack.children),
        )

    def printed(force: Force) -> Force:
        units = {unit.id for unit in report.units}
        selections = tuple(shown(each, each.id in units) for each in force.selections)
        forces = tuple(map(printed, force.forces))
        return replace(force, selections=selections, forces=forces, slot_notes=())

    roster = replace(report.roster, forces=tuple(map(printed, report.roster.forces)))
    return write_text(report if roster == report.roster else evaluate(roster, report.catalogue))


class _Compact:
    """A line for each unit: the shortest that, on being read back, gives that very unit."""

    def __init__(self, report: Report, spelling: Spelling, lines: _Lines) -> None:
        self._report, self._spelling, self._lines = report, spelling, lines
        self._detail = Counter[Node]()
        self._summary = cache(summary_of)
        # A link names its partner by its place in the list, so then no unit may move.
        self._keeps_order = any(each.attachments for each in all_selections(report.roster))

    def text(self) -> str:
        for _ in _Detail:
            rows = Layout(self._report, self._spelling, self._units, is_full=False).rows()
            lines = list(self._lines(rows))
            text = "".join(f"{line}\n" for _, line in lines)
            if not (misread := self._misread(text, [row for row, _ in lines])):
                break
            self._detail.update(misread)
        return text

    def _misread(self, text: str, rows: list[Row | None]) -> list[Node]:
        read: dict[int, list[object]] = {}
        with suppress(InputError):
            draft = read_draft(split(text), self._report.catalogue)
            for unit_id, number in draft.lines.items():
                if node := nodes_of(draft.report).get(unit_id):
                    read.setdefault(number, []).append(self._makeup(node))
        return [
            row.units[0]
            for number, row in enumerate(rows, 1)
            if row and row.units and read.get(number) != list(map(self._makeup, row.units))
        ]

    def _units(self, roots: list[Node]) -> list[Row]:
        first: dict[object, int] = {}
        makeups = {
            root: (self._makeup(root), root if self._is_linked(root) else None) for root in roots
        }
        if not self._keeps_order:
            roots = sorted(roots, key=lambda root: first.setdefault(makeups[root], len(first)))
        runs = (tuple(run) for _, run in groupby(roots, key=makeups.get))
        return [row for run in runs for row in self._rows(run)]

    def _rows(self, alike: tuple[Node, ...]) -> list[Row]:
        root, spelling, detail = alike[0], self._spelling, self._detail[alike[0]]
        view = self._report.unit(root.selection.id)
        if detail >= _Detail.FULL or view is None or root.unknown:
            return [Row(Part.BODY, line) for each in alike for line in spelling.unit(each)]
        size, options, prime = self._summary(view, detail == _Detail.SHORT_NAMES)
        count = len(alike) * root.amount
        name = f"{count}x " * (count > 1) + root.entry.name
        head = titled(name, root.selection.custom_name) + f" ({size})" * bool(size)
        held = ", ".join(filter(None, (*options, prime)))
        if detail >= _Detail.BY_MODEL:
            held = spelling.in_one_line(root, detail == _Detail.QUALIFIED)
        points = spelling.price(root) * len(alike)
        text = head + f": {held}" * bool(held) + f" - {show_number(points)}" * bool(points)
        remarks = indented(spelling.remarks(root.selection))
        return [Row(Part.BODY, text, 0, len(name), alike), *(Row(Part.BODY, r) for r in remarks)]

    def _is_linked(self, root: Node) -> bool:
        return self._report.unit(root.selection.id) in self._report.seating.tied or any(
            each.record and each.selection.attachments for each in (root, *root.descendants())
        )

    def _makeup(self, node: Node) -> object:
        """What the player chose, in whatever order and however like models are stacked."""
        held: Counter[object] = Counter()
        for child in (each for each in node.children if each.record):
            held[self._makeup(child)] += child.amount
        record = node.selection
        notes = tuple(self._spelling.notes(record.note))
        links = tuple(each.key for each in record.attachments)
        return node.key, record.custom_name, notes, record.favoured, links, frozenset(held.items())
