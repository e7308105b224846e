"""Reads text of any dialect against any catalogue."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import Report, edits, evaluate
from armybuilder.files.errors import InputError
from armybuilder.formats.size import within_limits
from armybuilder.formats.text.arranging import Lodger, arranged, with_primary
from armybuilder.formats.text.dialects import Source
from armybuilder.formats.text.doubts import Doubt, Remarks
from armybuilder.formats.text.forces import Plan, Root
from armybuilder.formats.text.lines import quoted
from armybuilder.formats.text.menu import Menu
from armybuilder.formats.text.names import key_of
from armybuilder.formats.text.outline import Outline
from armybuilder.formats.text.picks import stand_in
from armybuilder.formats.text.skeleton import menus_of, scaffolding_lacked
from armybuilder.formats.text.units import Units
from armybuilder.roster.model import UNREAD, Force, Roster, Selection
from armybuilder.roster.tree import all_forces, all_selections

_MOST_ARRANGED = 80


@dataclass(frozen=True)
class Draft:
    """A list as it was understood. Each doubt has left a stand-in, so it cannot pass as legal."""

    report: Report
    claimed: Number | None
    doubts: tuple[Doubt, ...]
    passed_over: tuple[int, ...]  # Line numbers.
    differences: tuple[str, ...]  # Between the text's prices and ours.
    notes: tuple[str, ...]
    lines: Mapping[int, int]  # The line of each unit, by its id.
    lacks_data: bool  # Of an ally.
    losses: tuple[str, ...] = ()  # What did not carry over, if it was moved to other data.

    @property
    def unread_units(self) -> int:
        return sum(unit.key.startswith(UNREAD) for unit in self.report.units)

    @property
    def is_of_this_data(self) -> bool:
        """Whether other data is unlikely to make more of it."""
        is_mostly_read = self.unread_units * 3 < len(self.report.units) + (not self.doubts)
        return is_mostly_read and not self.lacks_data


def read_draft(source: Source, catalogue: Catalogue, name: str = "") -> Draft:
    """`name` serves if the text has none. Raises InputError if it holds no list."""
    return _Reader(source, catalogue).read(name)


class _Reader:
    """Reads the forces, then their settings, then their units, each in the light of the last."""

    def __init__(self, source: Source, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._remarks = Remarks()
        self._outline = Outline(source, catalogue, self._remarks)
        self._units = Units(source, self._remarks)

    def read(self, name: str) -> Draft:
        outline, catalogue, remarks = self._outline, self._catalogue, self._remarks
        header, plans = outline.header, self._plans()
        roster = replace(
            edits.empty_roster(catalogue, name if header.name is None else header.name),
            limits=header.limits(catalogue, remarks),
            forces=tuple(top.empty_force() for top in outline.planner.tops),
            note="\n".join(outline.notes),
            player=header.player,
        )
        menus = menus_of(roster, catalogue)
        roster = _with_roots(roster, {p.id: self._settings(p, menus[p.id]) for p in plans})
        menus = menus_of(roster, catalogue)
        units = {
            plan.id: [
                unit for root in plan.roots for unit in self._units.read(root, menus[plan.id])
            ]
            for plan in plans
        }
        roster = self._with_loose_units(_with_roots(roster, units), menus)
        roster = self._units.settled(evaluate(self._with_scaffolding(roster), catalogue))
        roster = edits.keep_automatic_limits(self._with_doubts_shown(roster), catalogue)
        report = evaluate(within_limits(roster), catalogue)
        return Draft(
            report,
            header.claimed,
            tuple(sorted(dict.fromkeys(remarks.doubts), key=lambda doubt: doubt.line)),
            tuple(line.number for line in remarks.passed_over),
            tuple(self._differences(report)),
            tuple(self._notes()),
            self._units.lines,
            remarks.lacks_data,
        )

    def _plans(self) -> list[Plan]:
        """Gives each faction's own force the settings that stand under no force."""
        outline, planner = self._outline, self._outline.planner
        has_forces = any(plan.line for top in planner.tops for plan in top.walk())
        has_units = any(root.offers for root in outline.loose)
        if not (has_forces or has_units or (outline.header.name is not None and outline.settings)):
            raise InputError("no unit or detachment was found in it, so it is not an army list")
        for root in (*outline.loose, *outline.settings):
            top = planner.top(root.faction) or planner.top(planner.faction)
            if top and root in outline.settings:
                top.roots.append(root)
        return [plan for top in planner.tops for plan in top.walk()]

    def _settings(self, plan: Plan, menu: Menu) -> list[Selection]:
        """Takes them out of the plan. Those that it must have are there in any case."""
        given: list[Selection] = []
        earlier: dict[str, Root] = {}
        settings = [root for root in plan.roots if root.is_setting]
        plan.roots = [root for root in plan.roots if not root.is_setting]
        for root in (each for each in settings if not _only_heads_next(each)):
            first = earlier.setdefault(root.offers[0].option.key, root)
            if first is root or not root.line.key:
                given += self._units.read(root, menu)
            elif key_of(first.line.text) != key_of(root.line.text):
                reason = f"was already given on line {first.line.number}"
                self._remarks.doubt(root.line, root.line.text, reason)
        defaults = {default.key: default for default in menu.default_settings}
        unsaid = [each for key, each in defaults.items() if key not in earlier]
        order = {key: place for place, key in enumerate(defaults)}
        given += map(self._units.numbered, unsaid)
        return sorted(given, key=lambda setting: order.get(setting.key, len(order)))

    def _with_loose_units(self, roster: Roster, menus: dict[int, Menu]) -> Roster:
        planner, units = self._outline.planner, self._units
        lodgers = [
            Lodger(root.faction.id, unit, units.is_prime(unit.id))
            for root in self._outline.loose
            for unit in units.read(root, menus[(planner.top(root.faction) or planner.tops[0]).id])
        ]
        if not lodgers:
            return roster
        if len(lodgers) > _MOST_ARRANGED:
            raise InputError(f"more than {_MOST_ARRANGED} units stand under no detachment")
        roster = arranged(with_primary(roster, self._catalogue), self._catalogue, lodgers)
        settings = {
            force_id: list(map(units.numbered, menu.default_settings))
            for force_id, menu in menus_of(roster, self._catalogue).items()
            if force_id not in menus
        }
        roster = _with_roots(roster, settings)
        loose = {lodger.unit.id for lodger in lodgers}
        homes = (
            f"{force.name} ({', '.join(names)})"
            for force in evaluate(roster, self._catalogue).forces
            if (names := [unit.name for unit in force.units if unit.id in loose])
        )
        said = "Units under no detachment were arranged"
        self._remarks.notes.insert(0, f"{said}: {'; '.join(homes)}.")
        return roster

    def _with_scaffolding(self, roster: Roster) -> Roster:
        lacked: dict[int, list[Selection]] = {}
        for force, needed in scaffolding_lacked(evaluate(roster, self._catalogue)):
            if needed.key not in self._units.left_out:
                lacked.setdefault(force.id or 0, []).append(self._units.numbered(needed))
        return _with_roots(roster, lacked) if lacked else roster

    def _with_doubts_shown(self, roster: Roster) -> Roster:
        """A doubt about the list as a whole has no stand-in yet."""
        doubts = self._remarks.doubts
        if not doubts or any(each.key.startswith(UNREAD) for each in all_selections(roster)):
            return roster
        left = [self._units.numbered(stand_in(doubt.words or "Faction")) for doubt in doubts]
        return _with_roots(roster, {force.id: left for force in list(all_forces(roster))[-1:]})

    def _differences(self, report: Report) -> Iterator[str]:
        yield from self._units.differences(report)
        if (claimed := self._outline.header.claimed) not in (None, report.points):
            said, found = show_number(claimed or 0), show_number(report.points)
            yield f"The text says {said} points; they come to {found}."

    def _notes(self) -> Iterator[str]:
        yield from dict.fromkeys(self._remarks.notes)
        for line in sorted(self._remarks.passed_over, key=lambda line: line.number):
            yield f"Line {line.number}, {quoted(line.text)}, was passed over."


def _only_heads_next(setting: Root) -> bool:
    """As "Allegiance" does above "Allegiance: Loyalist", once Markdown's marks are gone."""
    below = setting.line.following
    return below is not None and key_of(below.key) == key_of(setting.line.text)


def _with_roots(roster: Roster, roots: Mapping[int, list[Selection]]) -> Roster:
    def filled(force: Force) -> Force:
        selections = (*force.selections, *roots.get(force.id, ()))
        return replace(force, selections=selections, forces=tuple(map(filled, force.forces)))

    return replace(roster, forces=tuple(map(filled, roster.forces)))
