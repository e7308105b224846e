"""Reads text of any dialect against any catalogue."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import Report, Severity, edits, evaluate
from armybuilder.engine.edits import keep_automatic_limits
from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.formats.size import TOO_MANY_SELECTIONS, within_limits
from armybuilder.formats.text.arranging import Lodger, arranged, with_primaries
from armybuilder.formats.text.choosing import Chooser, is_open
from armybuilder.formats.text.dialects import Source
from armybuilder.formats.text.doubts import Doubt, Remarks
from armybuilder.formats.text.forces import Plan, Root
from armybuilder.formats.text.items import first_item
from armybuilder.formats.text.lines import quoted
from armybuilder.formats.text.links import linked
from armybuilder.formats.text.menu import Menu, menus_of, without_units
from armybuilder.formats.text.mistakes import doubt_choice, doubt_clashes
from armybuilder.formats.text.names import key_of
from armybuilder.formats.text.outline import Outline
from armybuilder.formats.text.picks import UNREAD, Pick, stand_in
from armybuilder.formats.text.roots import Unit, read_root
from armybuilder.roster.model import Force, Roster, Selection
from armybuilder.roster.tree import all_forces, all_selections, change_selection, fresh_ids

# Well above the ids of forces, which the outline and the arrangement give out.
_FIRST_ID = 10_000


@dataclass(frozen=True)
class Draft:
    """A list as it was understood. Each doubt has left a stand-in, so it cannot pass as legal."""

    report: Report
    claimed: Number | None = None
    doubts: tuple[Doubt, ...] = ()
    passed_over: tuple[int, ...] = ()  # Line numbers.
    notes: tuple[str, ...] = ()
    lacks_data: bool = False  # Of an ally.
    lines: dict[int, int] = field(default_factory=dict)  # The line of each unit, by its id.
    losses: tuple[str, ...] = ()  # What did not carry over, if it was moved to other data.

    @property
    def is_of_this_data(self) -> bool:
        """Whether other data is unlikely to make more of it."""
        unread = sum(unit.key.startswith(UNREAD) for unit in self.report.units)
        return not self.lacks_data and unread * 3 < len(self.report.units) + (not self.doubts)


def read_draft(source: Source, catalogue: Catalogue, name: str = "") -> Draft:
    """`name` serves if the text has none. Raises InputError if it holds no list."""
    return _Reader(source, catalogue).read(name)


class _Reader:
    """Reads the forces, then their settings, then their units, each in the light of the last."""

    def __init__(self, source: Source, catalogue: Catalogue) -> None:
        self._source, self._catalogue = source, catalogue
        self._remarks = Remarks()
        self._outline = Outline(source, catalogue, self._remarks)
        self._ids = count(_FIRST_ID)
        self._units: dict[int, Unit] = {}  # By id in the list.
        self._lines: dict[int, int] = {}
        self._id_of_serial: dict[int, int] = {}
        self._implied: set[str] = set()

    def read(self, name: str) -> Draft:
        outline, catalogue, remarks = self._outline, self._catalogue, self._remarks
        header = outline.header
        plans = self._plans()
        roster = replace(
            edits.empty_roster(catalogue, name if header.name is None else header.name),
            limits=header.limits(catalogue, remarks),
            forces=tuple(top.empty_force() for top in outline.planner.tops),
            note="\n".join(outline.notes),
            player=header.player,
        )
        menus = menus_of(roster, catalogue)
        bare = _with_roots(roster, {p.id: self._settings(p, menus[p.id]) for p in plans})
        if outline.loose:
            bare = with_primaries(bare, catalogue)
            self._ids = count(max(next(fresh_ids(bare)), next(self._ids)))
        menus = menus_of(bare, catalogue)
        units = {
            plan.id: [unit for root in plan.roots for unit in self._read(root, menus[plan.id])]
            for plan in plans
        }
        roster = self._with_loose_units(_with_roots(bare, units), menus)
        roster = self._settled(roster)
        roster = linked(
            roster, self._id_of_serial, dict.fromkeys(u.pick for u in self._units.values()), remarks
        )
        roster = within_limits(keep_automatic_limits(self._with_doubts_shown(roster), catalogue))
        report = evaluate(roster, catalogue)
        passed = sorted(remarks.passed_over, key=lambda line: line.number)
        notes = (
            *self._differences(report),
            *dict.fromkeys(remarks.notes),
            *(f"Line {line.number}, {quoted(line.text)}, was passed over." for line in passed),
        )
        return Draft(
            report,
            header.claimed,
            tuple(sorted(dict.fromkeys(remarks.doubts), key=lambda doubt: doubt.line)),
            tuple(line.number for line in passed),
            notes,
            remarks.lacks_data,
            self._lines,
        )

    def _plans(self) -> list[Plan]:
        """Gives the army's own force the settings that stand under no force."""
        outline, planner = self._outline, self._outline.planner
        named = [plan for top in planner.tops for plan in top.walk() if plan.line]
        if not (
            named
            or outline.settings
            or outline.header.limit
            or any(r.offers for r in outline.loose)
        ):
            if outline.header.name is None or outline.loose or not outline.has_header:
                raise InputError("no unit or detachment was found in it, so it is not an army list")
        if not planner.tops:
            planner.top(planner.faction)
        for root in outline.loose:
            planner.top(root.faction)
        for root in outline.settings:
            own = [top for top in planner.tops if top.faction is root.faction]
            if (
                top := own[0]
                if own and root.faction is not planner.faction
                else planner.top(root.faction)
            ):
                top.roots.append(root)
        return [plan for top in planner.tops for plan in top.walk()]

    def _settings(self, plan: Plan, menu: Menu) -> list[Selection]:
        """Takes them out of the plan. Those that it must have are there in any case."""
        given: list[Selection] = []
        earlier: dict[str, Root] = {}
        for root in [root for root in plan.roots if root.is_setting]:
            plan.roots.remove(root)
            first = earlier.setdefault(root.offers[0].option.key, root)
            if first is root or not root.line.key:
                given += self._read(root, menu)
            elif key_of(first.line.text) != key_of(root.line.text):
                reason = f"was already given on line {first.line.number}"
                self._remarks.doubt(root.line, root.line.text, reason)
        self._implied |= {key_of(each.name) for setting in given for each in setting.children}
        settings = []
        for default in menu.default_settings:
            settings += [s for s in given if s.key == default.key] or [self._numbered(default)]
        compulsory = {default.key for default in menu.default_settings}
        settings += [setting for setting in given if setting.key not in compulsory]
        return [setting for setting in settings if setting.amount]

    def _read(self, root: Root, menu: Menu) -> list[Selection]:
        if not root.offers:
            item = first_item(root.line, lambda _: False)
            held = tuple(stand_in(line.text) for line in root.lines)
            made = [
                self._numbered(
                    replace(stand_in(item.name or root.line.text, root.price), children=held)
                )
            ]
        else:
            unit = read_root(root, menu, self._source, self._implied, self._remarks)
            stack = unit.pick.selection([])
            if next(self._ids) + unit.copies * _size(stack) > _FIRST_ID + 2 * limits.MAX_SELECTIONS:
                raise root.line.fault(TOO_MANY_SELECTIONS)
            made = [
                self._numbered(stack)
                for _ in range(unit.copies if stack.amount or root.is_setting else 0)
            ]
            self._units.update((selection.id, unit) for selection in made)
        self._lines.update((selection.id, root.line.number) for selection in made)
        return made

    def _with_loose_units(self, roster: Roster, menus: dict[int, Menu]) -> Roster:
        lodgers, planner = [], self._outline.planner
        for root in self._outline.loose:
            menu = menus[(planner.top(root.faction) or planner.tops[0]).id]
            for selection in self._read(root, menu):
                unit = self._units.get(selection.id)
                is_prime = bool(unit) and any(pick.reading.prime for pick in unit.pick.walk())  # type: ignore[union-attr]
                lodgers.append(Lodger(root.faction.id, selection, is_prime))
        if not lodgers:
            return roster
        roster = arranged(roster, self._catalogue, lodgers)
        loose = {lodger.unit.id for lodger in lodgers}
        homes = [
            f"{force.name} ({', '.join(unit.name for unit in force.units if unit.id in loose)})"
            for force in evaluate(roster, self._catalogue).forces
            if any(unit.id in loose for unit in force.units)
        ]
        said = (
            "these units stand under no detachment"
            if any(top.forces for top in planner.tops)
            else "no detachments are named"
        )
        self._remarks.notes.insert(0, f"As {said}, they were arranged: {'; '.join(homes)}.")
        return roster

    def _settled(self, roster: Roster) -> Roster:
        """Looks again at each unit that is illegal or has another price than the text's."""
        report = evaluate(roster, self._catalogue)
        faulty = {f.node.root for f in report.faults if f.severity is Severity.ERROR}
        chooser, done = Chooser(without_units(report)), set[Unit]()
        for unit_id, unit in self._units.items():
            if (node := report.tree.by_id.get(unit_id)) is None:
                continue
            pick = unit.pick
            if unit not in done:
                done.add(unit)
                has_stand_ins = any(each.stand_ins for each in pick.walk())
                points = report.tree.cost(node, self._catalogue.points)
                gap = None if unit.printed is None or has_stand_ins else unit.printed - points
                doubtful = any(each.is_doubtful for each in pick.walk())
                if is_open(pick) and (gap or doubtful or node in faulty):
                    chooser.choose(pick, node.holder.id or 0, gap)
                self._doubt_what_is_left(pick)
            if (stack := pick.selection([])) != node.selection:
                stack = self._numbered(stack, unit_id)
                roster = change_selection(roster, unit_id, lambda _, new=stack: [new])  # type: ignore[misc]
        return roster

    def _doubt_what_is_left(self, unit: Pick) -> None:
        for holder in list(unit.walk()):
            for pick in [each for each in holder.children if each.is_doubtful]:
                doubt_choice(pick, holder, self._remarks)
        unplaced: list[Pick] = []
        unit.selection(unplaced)
        doubt_clashes(unit, unplaced, self._remarks, strict=not self._source.exported)

    def _with_doubts_shown(self, roster: Roster) -> Roster:
        """A doubt about the list as a whole has no stand-in yet."""
        doubts = self._remarks.doubts
        if not doubts or any(each.key.startswith(UNREAD) for each in all_selections(roster)):
            return roster
        last = list(all_forces(roster))[-1:]
        left = [self._numbered(stand_in(doubt.words or "Faction")) for doubt in doubts]
        return _with_roots(roster, {force.id: left for force in last})

    def _differences(self, report: Report) -> Iterator[str]:
        for unit in dict.fromkeys(self._units.values()):
            view = report.unit(next(key for key, each in self._units.items() if each is unit))
            if view and unit.printed is not None and not any(p.stand_ins for p in unit.pick.walk()):
                # Some write a unit's own price, and each option's beneath it.
                extras = sum(p.item.price or 0 for p in unit.pick.walk() if p is not unit.pick)
                if view.points not in (
                    unit.printed,
                    unit.printed + extras * (not self._source.exported),
                ):
                    yield (
                        f"Line {unit.pick.item.line.number}: the text has {view.name} at "
                        f"{show_number(unit.printed)} points; "
                        f"it comes to {show_number(view.points)}."
                    )
        if (claimed := self._outline.header.claimed) not in (None, report.points):
            said, found = show_number(claimed or 0), show_number(report.points)
            yield f"The text says {said} points; they come to {found}."

    def _numbered(self, stack: Selection, own_id: int | None = None) -> Selection:
        new_id = own_id or next(self._ids)
        self._id_of_serial[stack.id] = new_id
        return replace(stack, id=new_id, children=tuple(map(self._numbered, stack.children)))


def _with_roots(roster: Roster, roots: dict[int, list[Selection]]) -> Roster:
    def filled(force: Force) -> Force:
        selections = (*force.selections, *roots.get(force.id, ()))
        return replace(force, selections=selections, forces=tuple(map(filled, force.forces)))

    return replace(roster, forces=tuple(map(filled, roster.forces)))


def _size(selection: Selection) -> int:
    return 1 + sum(map(_size, selection.children))
