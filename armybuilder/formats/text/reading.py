"""Reads a text list against any catalogue."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import UNIT
from armybuilder.engine import edits
from armybuilder.engine.edits.automatic import keep_automatic_limits
from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.formats.size import TOO_MANY_SELECTIONS, within_limits
from armybuilder.formats.text import forces
from armybuilder.formats.text.choosing import Chooser
from armybuilder.formats.text.foreign import refuse_foreign
from armybuilder.formats.text.header import Header, setting_line
from armybuilder.formats.text.menu import Menu, find, menus_of
from armybuilder.formats.text.mistakes import not_a_unit, unknown
from armybuilder.formats.text.outline import FACTION, Line, outline
from armybuilder.formats.text.picks import Pick, pick
from armybuilder.roster.model import Force, Roster, Selection
from armybuilder.roster.tree import renumbered, renumbered_force

_Roots = dict[int, list[Selection]]  # By force id.


class TextList:
    """A text list before it has met its data."""

    def __init__(self, text: str) -> None:
        self._text = text
        title, top = outline(text)
        self._header = Header(title, top)
        self.claimed: Number | None = self._header.claimed
        self.notes = self._header.remarks
        self.factions = tuple(line.value for line in _walk(top) if line.key == FACTION)

    def has_factions(self, catalogue: Catalogue) -> bool:
        return all(forces.faction_named(name, catalogue) for name in set(self.factions))

    def roster(self, catalogue: Catalogue, name: str = "") -> Roster:
        """`name` serves if the text has none. Raises InputError at the first unknown line."""
        try:
            return _Reader(self._header, catalogue).read(name)
        except InputError:
            refuse_foreign(self._text)
            raise


def parse_text(text: str) -> TextList:
    try:
        return TextList(text)
    except InputError:
        refuse_foreign(text)
        raise


def read_text(text: str, catalogue: Catalogue) -> Roster:
    return parse_text(text).roster(catalogue)


class _Reader:
    """Reads the forces, then their settings, then their units, each in the light of the last."""

    def __init__(self, header: Header, catalogue: Catalogue) -> None:
        self._header = header
        self._catalogue = catalogue
        self._chooser = Chooser()
        self._ids = count(1)
        self._room = limits.MAX_SELECTIONS

    def read(self, name: str) -> Roster:
        header, catalogue = self._header, self._catalogue
        if header.faction:
            faction = forces.faction_of(header.faction, catalogue)
        else:
            faction = forces.likeliest_faction(header.body, catalogue)
        tops, loose = forces.Planner(catalogue, faction).plan(header.body)
        if loose and not tops:
            names = [entry.name for entry in faction.forces]
            raise unknown(loose[0], f'a detachment in "{catalogue.info.name}"', names)
        plans = [plan for top in tops for plan in top.walk()]
        self._ids = count(max((plan.id for plan in plans), default=0) + 1)
        roster = replace(
            edits.empty_roster(catalogue, name if header.name is None else header.name),
            limits=header.limits(catalogue),
            forces=tuple(top.empty_force() for top in tops),
            note=header.note,
        )
        menus = menus_of(roster, catalogue, with_settings=False)
        if loose:
            tops[0].lines[:0] = _army_lines(loose, menus[tops[0].id])
        roster = _with_roots(roster, {p.id: self._settings(p, menus[p.id]) for p in plans})
        menus = menus_of(roster, catalogue, with_settings=True)
        roster = _with_roots(roster, {p.id: self._units(p, menus[p.id]) for p in plans})
        ids = count(1)
        roster = replace(roster, forces=tuple(renumbered_force(f, ids) for f in roster.forces))
        return within_limits(keep_automatic_limits(roster, catalogue))

    def _settings(self, plan: forces.Plan, menu: Menu) -> list[Selection]:
        """Takes their lines out of the plan. Those that it must have are there in any case."""
        given: list[Selection] = []
        others = []
        for written in plan.lines:
            line = setting_line(written, menu) or written
            if (found := find(line, menu)) and found[1][0].entry.setting:
                if line is not written and any(s.key == found[1][0].option.key for s in given):
                    raise line.fault(f"{found[1][0].entry.name} is given twice")
                given += self._roots(pick(line, *found), menu)
            else:
                others.append(line)
        plan.lines = others
        settings = []
        for default in menu.default_settings:
            settings += [s for s in given if s.key == default.key] or [
                renumbered(default, self._ids)
            ]
        compulsory = {default.key for default in menu.default_settings}
        settings += [setting for setting in given if setting.key not in compulsory]
        return [setting for setting in settings if setting.amount]

    def _units(self, plan: forces.Plan, menu: Menu) -> list[Selection]:
        units: list[Selection] = []
        for line in plan.lines:
            if not (found := find(line, menu)):
                raise not_a_unit(line, plan, menu)
            units += self._roots(pick(line, *found), menu)
        return [unit for unit in units if unit.amount]

    def _roots(self, root: Pick, menu: Menu) -> list[Selection]:
        """ "2x Infantry Troop" is two units."""
        self._chooser.choose(root, menu.holder)
        stack, copies = root.selection(), 1
        if root.reading.entry.type == UNIT and not root.reading.entry.setting:
            stack, copies = replace(stack, amount=1), stack.amount
        self._room -= copies * _size(stack)
        if self._room < 0:
            raise root.line.fault(TOO_MANY_SELECTIONS)
        return [renumbered(stack, self._ids) for _ in range(copies)]


def _army_lines(lines: list[Line], menu: Menu) -> list[Line]:
    """Top-level lines that name no force must be settings, or have a slot in the army itself."""
    army = menu.holder.force_entry
    for line in lines:
        found = find(setting_line(line, menu) or line, menu)
        if found and any(r.entry.setting or r.node.primary in army.slots for r in found[1]):
            continue
        if found:
            raise line.fault(f"{line.quoted} is a unit; indent it under a detachment")
        if line.value:
            settings = [each.entry.name for each in menu.by_key.values() if each.entry.setting]
            keys = ["Name", "Limit", "Faction", "Note", *settings]
            raise unknown(replace(line, text=line.text.partition(":")[0]), "a header", keys)
        assert menu.holder.faction
        offered = (*army.forces, *menu.holder.faction.forces)
        raise unknown(line, "a detachment", [entry.name for entry in offered])
    return lines


def _with_roots(roster: Roster, roots: _Roots) -> Roster:
    def filled(force: Force) -> Force:
        selections = (*force.selections, *roots[force.id])
        return replace(force, selections=selections, forces=tuple(map(filled, force.forces)))

    return replace(roster, forces=tuple(map(filled, roster.forces)))


def _size(selection: Selection) -> int:
    return 1 + sum(map(_size, selection.children))


def _walk(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from _walk(line.children)
