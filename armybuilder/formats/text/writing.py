"""A unit or a setting as lines that read back as exactly the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import Report
from armybuilder.engine.queries import Node, nodes_of
from armybuilder.formats.text.items import FAVOURED, needs_count
from armybuilder.formats.text.links import CARRIES, link_line, slot_name
from armybuilder.formats.text.menu import Menu, Reading
from armybuilder.formats.text.skeleton import menus_of, scaffolding_lacked, without_units
from armybuilder.roster.model import Force, Selection

INDENT = "  "


class Spelling:
    """`is_open` leaves out prices and notes, which are not for an opponent."""

    def __init__(self, report: Report, is_open: bool = False) -> None:
        self._report = report
        self.is_open = is_open
        self._named = report.stamped()
        self._setting_menus = menus_of(without_units(report, False), report.catalogue)
        self._unit_menus = menus_of(without_units(report), report.catalogue)

    def settings(self, force: Node) -> Iterator[str]:
        menu = self._setting_menus[force.id or 0]
        for root in force.children:
            if root.entry.setting:
                yield from self._setting(root, menu)
        held = {root.key for root in force.children}
        for missing in menu.default_settings:
            if missing.key not in held:
                yield from self._stack(replace(missing, amount=0, children=()), menu)
        for holder, missing in scaffolding_lacked(self._report):
            if holder is force:
                yield from self._stack(replace(missing, amount=0, children=()), menu)

    def slots(self, force: Node) -> Iterator[str]:
        assert isinstance(force.record, Force)
        for noted in () if self.is_open else force.record.slot_notes:
            name = slot_name(noted.category, force.force_entry, self._report.catalogue)
            yield titled(f"Slot: {name}", noted.custom_name)
            yield from indented(self.notes(noted.note))

    def unit(self, root: Node) -> list[str]:
        """Every model on a line of its own, with its options beneath it."""
        return list(self._stack(_current(root), self._unit_menus[root.holder.id or 0]))

    def in_one_line(self, root: Node, is_exact: bool) -> str:
        """Its options and models, as "Krak grenades; 1x Sergeant: Power sword".

        Unless `is_exact` it leaves out plain models, and which of two options of one name is meant.
        """
        reading = self._unit_menus[root.holder.id or 0].of_key(root.key)
        said = _said(_current(root), reading, in_order=False)
        menu = reading.menu if reading else None
        kinds = {kind.option.key for kind in menu.models} if menu else set()
        usual = {default.key for default in menu.defaults} if menu else set()
        stacks = [each for each in said if each.key in kinds]
        own = [_inline(each, menu, is_exact) for each in said if each.key not in kinds]
        models = []
        for stack in stacks:
            head, held = _in_two_parts(stack, menu, is_exact)
            is_usual = stack.key in usual and not (stack.custom_name or stack.favoured)
            if is_usual and stacks == [stack] and stack.amount == 1:
                own += [held] * bool(held)
            elif held or is_exact or not is_usual:
                models.append(f"{head}: {held}" if held else head)
        return "; ".join(filter(None, (", ".join(own), *models)))

    def remarks(self, stack: Selection) -> list[str]:
        """Its note, and what it rides in, joins, carries or is attached to."""
        node = nodes_of(self._report).get(stack.id)
        entry = node.entry if node else None
        links = (link_line(each, entry, self._named) for each in stack.attachments)
        seating = self._report.seating
        load = next((seating.load(unit) for unit in seating.tied if unit.id == stack.id), None)
        carried = [f"{CARRIES}: {load.tally}"] if load and load.passengers else []
        return [*self.notes(stack.note), *filter(None, links), *carried]

    def notes(self, note: str) -> list[str]:
        return [] if self.is_open else [f"Note: {row}".rstrip() for row in note.splitlines()]

    def price(self, node: Node) -> Number:
        return 0 if self.is_open else node.cost(self._report.catalogue.points)

    def _setting(self, node: Node, menu: Menu) -> Iterator[str]:
        """On one line, as "Provenance: A, B", where that says all of it."""
        setting, reading = _current(node), menu.of_key(node.key)
        if reading is None or (not node.children and setting not in menu.default_settings):
            yield from self._stack(setting, menu)
            return
        if not setting.children and setting in menu.default_settings:
            return
        said = _with_absent(setting.children, setting.children, reading.menu)
        choices = [line for stack in said for line in self._stack(stack, reading.menu)]
        plain = not (setting.custom_name or setting.note or menu.qualifier(reading))
        if plain and setting.amount == 1 and not needs_count(node.definition.name):
            if not any(line[0] == " " or "," in line or ";" in line for line in choices):
                yield f"{node.definition.name}: {', '.join(choices)}"
                return
        yield from self._stack(setting, menu)

    def _stack(self, stack: Selection, menu: Menu | None) -> Iterator[str]:
        reading = menu.of_key(stack.key) if menu else None
        text = _counted(stack, reading, menu)
        is_bare = not text[0].isdigit()
        text = f"Prime: {text}" if reading and reading.prime and is_bare else text
        node = nodes_of(self._report).get(stack.id)
        priced = node and (node.root is node or not (reading and reading.is_model))
        yield titled(text, stack.custom_name, self.price(node) if node and priced else 0)
        if stack.amount:
            inner = reading.menu if reading else None
            said = _unwrapped(_said(stack, reading), inner)
            below = (line for each in said for line in self._stack(*each))
            yield from indented([*self.remarks(stack), *below])


def _inline(stack: Selection, menu: Menu | None, is_exact: bool) -> str:
    text, held = _in_two_parts(stack, menu, is_exact)
    reading = menu.of_key(stack.key) if menu else None
    if held and reading and reading.entry.advantages:
        return held
    return f"{text} ({held})" if held else text


def _in_two_parts(stack: Selection, menu: Menu | None, is_exact: bool) -> tuple[str, str]:
    """Itself, and what it holds."""
    reading = menu.of_key(stack.key) if menu else None
    text = titled(_counted(stack, reading, menu if is_exact else None), stack.custom_name)
    inner = reading.menu if reading else None
    said = _said(stack, reading, in_order=False) if stack.amount else ()
    return text, ", ".join(_inline(each, inner, is_exact) for each in said)


def _unwrapped(
    said: Sequence[Selection], menu: Menu | None
) -> Iterator[tuple[Selection, Menu | None]]:
    """Leaves out the data's bookkeeping where the reader would supply it."""
    for stack in said:
        reading = menu.of_key(stack.key) if menu else None
        is_bare = stack.children and stack == Selection(0, stack.key, 1, stack.children)
        if reading and reading.entry.holds_primes and is_bare:
            yield from ((advantage, reading.menu) for advantage in stack.children)
        elif stack.amount or not (reading and reading.entry.bookkeeping):
            yield stack, menu


def _said(holder: Selection, reading: Reading | None, in_order: bool = True) -> Sequence[Selection]:
    """Its models, and whatever else is not at its default."""
    if reading is None:
        return holder.children
    given, menu = holder.children, reading.menu
    fewest = [each for each in given if each not in menu.defaults or menu[each.key].is_model]
    # A default that another line would displace has to be said after all.
    standing = menu.standing(stack.key for stack in fewest)
    fewest = [stack for stack in given if stack in fewest or stack not in standing]
    fewest = _with_absent(fewest, given, menu)
    read = menu.completed(fewest)
    is_enough = tuple(read) == given if in_order else Counter(read) == Counter(given)
    return fewest if is_enough else _with_absent(given, given, menu)


def titled(text: str, custom_name: str, points: Number = 0) -> str:
    own = f'"{one_line(custom_name)}"' if custom_name else ""
    price = f"[{show_number(points)} pts]" if points else ""
    return " ".join(filter(None, (one_line(text), own, price)))


def qualified(name: str, qualifier: str) -> str:
    return f"{name} ({qualifier})" if qualifier else name


def indented(lines: Sequence[str]) -> list[str]:
    return [INDENT + line for line in lines]


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _current(node: Node) -> Selection:
    """The selection under today's keys, which differ once an option has been renamed."""
    children = tuple(_current(child) for child in node.children if child.record)
    return replace(node.selection, key=node.key, children=children)


def _name(stack: Selection, reading: Reading | None, menu: Menu | None) -> str:
    if reading is None:
        return stack.name or stack.key
    return qualified(reading.entry.name, menu.qualifier(reading) if menu else "")


def _counted(stack: Selection, reading: Reading | None, menu: Menu | None) -> str:
    text = _name(stack, reading, menu)
    is_model = reading is not None and reading.is_model and reading.node.holder.root is not None
    if stack.amount != 1 or is_model or needs_count(reading.entry.name if reading else text):
        text = f"{stack.amount}x {text}"
    return f"{text} ({FAVOURED})" if stack.favoured else text


def _with_absent(
    said: Sequence[Selection], held: Sequence[Selection], menu: Menu
) -> list[Selection]:
    """Adds a "0x" line for each default that was taken away."""
    keys = {stack.key for stack in held}
    absent = {d.key: d for d in menu.standing(s.key for s in said) if d.key not in keys}
    return [*said, *(replace(default, amount=0) for default in absent.values())]
