"""Writes a list as text that reads back as the same list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from armybuilder.catalogue.numbers import Number, plain_number, show_number
from armybuilder.catalogue.queries import UNIT
from armybuilder.engine import Report, Verdict
from armybuilder.engine.queries import Node, nodes_of, top_of
from armybuilder.formats.text.forces import army_of, qualifier_of
from armybuilder.formats.text.items import FAVOURED, needs_count
from armybuilder.formats.text.menu import Menu, Reading, menus_of, without_units
from armybuilder.roster.model import Selection


def write_text(report: Report, short: bool = False) -> str:
    """The short form has no prices but the total, and leaves out whatever is at its default."""
    return "".join(f"{line}\n" for line in _Writer(report, short).lines())


class _Writer:
    def __init__(self, report: Report, short: bool) -> None:
        self._report = report
        self._nodes = nodes_of(report)
        self._short = short
        self._indent = " " if short else "  "
        self._setting_menus = menus_of(without_units(report, False), report.catalogue)
        self._unit_menus = menus_of(without_units(report), report.catalogue)

    def lines(self) -> Iterator[str]:
        roster, catalogue = self._report.roster, self._report.catalogue
        tops = list(top_of(self._report).forces)
        yield " ".join(filter(None, ("Name:", _one_line(roster.name), remark(self._report.points))))
        for cost, limit in roster.limits:
            if cost == catalogue.points:
                yield f"Limit: {plain_number(limit)}"
            elif cost in catalogue.cost_types:
                yield f"Limit ({catalogue.cost_types[cost].name}): {plain_number(limit)}"
        faction = tops[0].faction if tops else None
        if faction and (catalogue.info.community or len(catalogue.factions) > 1):
            yield f"Faction: {faction.name}"
        army = tops.pop(0) if tops and self._is_implied(tops) else None
        if army:
            yield from self._roots(army)
        yield from _note(roster.note)
        if self._report.verdict is not Verdict.LEGAL:
            said = "Not legal" if self._report.verdict is Verdict.ILLEGAL else "Not checked"
            yield f"{said}: {_one_line(self._report.problems[0].message)}"
        yield ""
        for force in (*(army.forces if army else ()), *tops):
            yield from self._force(force, faction.id if faction else "")

    def _is_implied(self, tops: list[Node]) -> bool:
        army, record = tops[0], tops[0].record
        assert record and army.faction
        if army.unknown or record.custom_name or record.note or (tops[1:] and not army.forces):
            return False
        slots = army.force_entry.slots
        if not all(root.entry.setting or root.primary in slots for root in army.children):
            return False
        entry = army_of(self._report.catalogue, army.faction)
        return entry is not None and entry.id == army.key

    def _force(self, force: Node, outer_faction: str) -> Iterator[str]:
        record, faction, parent = force.record, force.faction, force.holder
        assert record and faction
        siblings = parent.force_entry.forces if parent.force else faction.forces
        name = _qualified(force.definition.name, qualifier_of(force.force_entry, siblings))
        yield self._line(name, record.custom_name, self._points(force))
        below = [f"Faction: {faction.name}"] if faction.id != outer_faction else []
        below += [*_note(record.note), *self._roots(force)]
        for inner in force.forces:
            below += self._force(inner, faction.id)
        yield from self._indented(below)

    def _roots(self, force: Node) -> Iterator[str]:
        settings, units = self._setting_menus[force.id or 0], self._unit_menus[force.id or 0]
        for root in force.children:
            if root.entry.setting:
                yield from self._setting(root, settings)
        held = {root.key for root in force.children}
        for missing in settings.default_settings:
            if missing.key not in held:
                yield from self._stack(replace(missing, amount=0, children=()), settings)
        others = (root for root in force.children if not root.entry.setting)
        for _, run in groupby(others, key=lambda root: root.record if self._short else root):
            first, *same = run
            if first.entry.type == UNIT and not first.unknown:
                total = first.amount * (1 + len(same))
                yield from self._stack(replace(self._current(first), amount=total), units)
            else:
                for root in (first, *same):
                    yield from self._stack(self._current(root), units)

    def _setting(self, node: Node, menu: Menu) -> Iterator[str]:
        """On one line, as "Provenance: A, B", where that says all of it."""
        setting, reading = self._current(node), menu.of_key(node.key)
        if reading is None or (not node.children and setting not in menu.default_settings):
            yield from self._stack(setting, menu)
            return
        if not setting.children and setting in menu.default_settings:
            return
        choices = list(self._children(setting, reading, everything=True))
        plain = not (setting.custom_name or setting.note or menu.qualifier(reading))
        if plain and setting.amount == 1 and not needs_count(node.definition.name):
            if not any(line[0] == " " or "," in line or ";" in line for line in choices):
                yield f"{node.definition.name}: {', '.join(choices)}"
                return
        yield from self._stack(setting, menu)

    def _stack(self, stack: Selection, menu: Menu | None) -> Iterator[str]:
        reading = menu.of_key(stack.key) if menu else None
        name = reading.entry.name if reading else stack.name or stack.key
        counted = stack.amount != 1 or needs_count(name)
        counted |= bool(reading and reading.node.holder.root and reading.is_model)
        text = _qualified(name, menu.qualifier(reading) if menu and reading else "")
        text = f"{stack.amount}x {text}" if counted else text
        text = f"Prime: {text}" if reading and reading.prime and not counted else text
        text = f"{text} ({FAVOURED})" if stack.favoured else text
        node = self._nodes.get(stack.id)
        priced = node and (node.root is node or not (reading and reading.is_model))
        yield self._line(text, stack.custom_name, self._points(node) if node and priced else 0)
        if stack.amount:
            yield from self._indented([*_note(stack.note), *self._children(stack, reading)])

    def _children(
        self, holder: Selection, reading: Reading | None, everything: bool = False
    ) -> Iterator[str]:
        menu = reading.menu if reading else None
        given: Sequence[Selection] = holder.children
        if menu:
            fewest = [
                stack
                for stack in given
                if stack not in menu.defaults or (not self._short and menu[stack.key].is_model)
            ]
            # A default that another line would displace has to be said after all.
            standing = menu.standing(stack.key for stack in fewest)
            fewest = [stack for stack in given if stack in fewest or stack not in standing]
            fewest = _with_absent(fewest, given, menu)
            exact = not everything and tuple(menu.completed(fewest)) == holder.children
            given = fewest if exact else _with_absent(given, given, menu)
        for stack in given:
            yield from self._stack(stack, menu)

    def _current(self, node: Node) -> Selection:
        """The selection under today's keys, which differ once an option has been renamed."""
        children = tuple(self._current(child) for child in node.children if child.record)
        return replace(node.selection, key=node.key, children=children)

    def _points(self, node: Node) -> Number:
        return 0 if self._short else node.cost(self._report.catalogue.points)

    def _line(self, text: str, custom_name: str, points: Number) -> str:
        own = f'"{_one_line(custom_name)}"' if custom_name else ""
        return " ".join(filter(None, (_one_line(text), own, remark(points) if points else "")))

    def _indented(self, lines: list[str]) -> Iterator[str]:
        return (self._indent + line for line in lines)


def _with_absent(
    said: Sequence[Selection], held: Sequence[Selection], menu: Menu
) -> list[Selection]:
    """Adds a "0x" line for each default that was taken away."""
    keys = {stack.key for stack in held}
    absent = {d.key: d for d in menu.standing(s.key for s in said) if d.key not in keys}
    return [*said, *(replace(default, amount=0) for default in absent.values())]


def remark(points: Number) -> str:
    return f"[{show_number(points)} pts]"


def _qualified(name: str, qualifier: str) -> str:
    return f"{name} ({qualifier})" if qualifier else name


def _note(note: str) -> list[str]:
    return [f"Note: {line}".rstrip() for line in note.splitlines()]


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())
