"""The units of a list that is being read: their ids, their second look, and their prices."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report, Severity
from armybuilder.engine.queries import nodes_of
from armybuilder.files import limits
from armybuilder.formats.size import TOO_MANY_SELECTIONS
from armybuilder.formats.text.choosing import Chooser, has_choices
from armybuilder.formats.text.dialects import Source
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.forces import Root
from armybuilder.formats.text.items import bare_name
from armybuilder.formats.text.links import linked
from armybuilder.formats.text.menu import Menu
from armybuilder.formats.text.mistakes import doubt_choice, doubt_clashes, doubt_hands
from armybuilder.formats.text.names import key_of
from armybuilder.formats.text.picks import Pick, stand_in
from armybuilder.formats.text.skeleton import without_units
from armybuilder.formats.text.unit_reading import Unit, read_root
from armybuilder.roster.model import Roster, Selection
from armybuilder.roster.tree import change_selection


class Units:
    def __init__(self, source: Source, remarks: Remarks) -> None:
        self.lines: dict[int, int] = {}  # By id.
        self.left_out: set[str] = set()  # The keys of those written with "0x".
        self._source, self._remarks = source, remarks
        # Forces have the ids below these, since some are only added once the units are known.
        self._ids = count(limits.MAX_FORCES * 10)
        self._units: dict[int, Unit] = {}
        self._id_of_serial: dict[int, int] = {}
        self._implied: set[str] = set()
        self._room = limits.MAX_SELECTIONS

    def read(self, root: Root, menu: Menu) -> list[Selection]:
        if root.offers:
            unit = read_root(root, menu, self._source, self._implied, self._remarks)
            stack, copies = unit.pick.selection([]), unit.copies
        else:
            held = tuple(stand_in(line.text) for line in root.lines)
            unit, copies = None, 1
            stack = replace(stand_in(bare_name(root.line), root.price), children=held)
        self._room -= copies * _size(stack)
        if self._room < 0:
            raise root.line.fault(TOO_MANY_SELECTIONS)
        if not stack.amount:
            self.left_out.add(stack.key)
            return []
        if root.is_setting:
            self._implied |= {key_of(choice.name) for choice in stack.children}
        made = [self.numbered(stack) for _ in range(copies)]
        self._units.update((each.id, unit) for each in made if unit)
        self.lines.update((each.id, root.line.number) for each in made)
        return made

    def is_prime(self, unit_id: int) -> bool:
        unit = self._units.get(unit_id)
        return unit is not None and any(pick.reading.prime for pick in unit.pick.walk())

    def numbered(self, stack: Selection, own_id: int | None = None) -> Selection:
        self._id_of_serial[stack.id] = new_id = own_id or next(self._ids)
        return replace(stack, id=new_id, children=tuple(map(self.numbered, stack.children)))

    def settled(self, report: Report) -> Roster:
        """Looks again at each unit that is illegal or has another price than the text's."""
        roster = report.roster
        faulty = {fault.node.root for fault in report.faults if fault.severity is Severity.ERROR}
        chooser, changed = Chooser(without_units(report)), dict[Unit, bool]()
        for unit_id, unit in self._units.items():
            node, pick = nodes_of(report)[unit_id], unit.pick
            if unit not in changed:
                points = node.cost(report.catalogue.points)
                gap = (
                    None if unit.printed is None or _has_stand_ins(pick) else unit.printed - points
                )
                is_doubtful = any(each.is_doubtful for each in pick.walk())
                if is_open := has_choices(pick) and bool(gap or is_doubtful or node in faulty):
                    chooser.choose(pick, node.holder.id or 0, gap)
                doubts = len(self._remarks.doubts)
                self._doubt_what_is_left(pick)
                if node in faulty and not self._source.exported:
                    doubt_hands(pick, self._remarks)
                changed[unit] = is_open or len(self._remarks.doubts) > doubts
            if changed[unit] and (stack := pick.selection([])) != node.selection:
                roster = _with_unit(roster, self.numbered(stack, unit_id))
        picks = [unit.pick for unit in dict.fromkeys(self._units.values())]
        return linked(roster, self._id_of_serial, picks, self._remarks)

    def differences(self, report: Report) -> Iterator[str]:
        for unit, unit_id in {unit: unit_id for unit_id, unit in self._units.items()}.items():
            node, pick = nodes_of(report).get(unit_id), unit.pick
            if node is None or unit.printed is None or _has_stand_ins(pick):
                continue
            points = node.cost(report.catalogue.points)
            # Some type a unit's own price, and each option's beneath it.
            extras = sum(each.item.price or 0 for each in pick.walk() if each is not pick)
            if points != unit.printed and (
                self._source.exported or points != unit.printed + extras
            ):
                yield (
                    f"Line {pick.item.line.number}: the text has {node.definition.name} at "
                    f"{show_number(unit.printed)} points; it comes to {show_number(points)}."
                )

    def _doubt_what_is_left(self, unit: Pick) -> None:
        for holder in list(unit.walk()):
            for pick in [each for each in holder.children if each.is_doubtful]:
                doubt_choice(pick, holder, self._remarks)
        unplaced: list[Pick] = []
        if any(pick.way.bearers or pick.item.size is not None for pick in unit.walk()):
            unit.selection(unplaced)
        doubt_clashes(unit, unplaced, self._remarks, strict=not self._source.exported)


def _with_unit(roster: Roster, unit: Selection) -> Roster:
    return change_selection(roster, unit.id, lambda _: [unit])


def _has_stand_ins(unit: Pick) -> bool:
    return any(pick.stand_ins for pick in unit.walk())


def _size(selection: Selection) -> int:
    return 1 + sum(map(_size, selection.children))
