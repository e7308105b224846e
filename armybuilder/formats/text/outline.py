"""Says what each line is: a header, a detachment, a unit, part of a unit, talk, or a doubt.

The data decides, and indents only break ties, since they seldom survive a chat program.
"""

from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import ForceEntry
from armybuilder.files import limits
from armybuilder.formats.bridge.table import folded, table
from armybuilder.formats.text import chatter
from armybuilder.formats.text.dialects import Source
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.figures import without_price
from armybuilder.formats.text.forces import Plan, Planner, Root
from armybuilder.formats.text.header import LIMIT, Header
from armybuilder.formats.text.items import first_item, items_of
from armybuilder.formats.text.lines import NAME, NOTE, Kind, Line
from armybuilder.formats.text.links import SLOT, is_link, slot_note
from armybuilder.formats.text.names import Fit, key_of, nearest_names
from armybuilder.formats.text.roots import find_root, fits_unit, settings_said
from armybuilder.formats.text.sides import Sides
from armybuilder.formats.text.vocabulary import names_in, vocabulary

_HEADER_KEYS = ("Name", "Limit", "Faction", "Player", "Total", "Note")
_TITLE_LINES = 4
_MOST_CANDIDATES = 6


class Outline:
    def __init__(self, source: Source, catalogue: Catalogue, remarks: Remarks) -> None:
        self.header = Header()
        self.has_header = False
        self.notes: list[str] = []
        self.loose: list[Root] = []  # Units under no detachment.
        self.settings: list[Root] = []  # Those that stand under no force of their own.
        self._source, self._catalogue, self._remarks = source, catalogue, remarks
        self._sides = Sides(source, catalogue, remarks)
        self.planner = Planner(catalogue, self._sides.primary)
        self._faction = self._margin_faction = self._sides.primary
        self._plan: Plan | None = None
        self._root: Root | None = None
        self._role = ""
        self._above: list[Line] = []  # What stands before the list, and so may be its title.
        self._in_body = self._is_over = False
        self._slot: Line | None = None
        for line in source.lines:
            self._take(line)
        self._take_title()

    def _take(self, line: Line) -> None:
        if len(line.text) > limits.MAX_LINE_LENGTH and line.key not in (NAME, NOTE):
            self._doubt(line, f"is longer than {limits.MAX_LINE_LENGTH:,} characters")
        elif line.kind is Kind.ASIDE:
            self._remarks.pass_over(line)
            self._is_over = self._in_body
        elif line.key == NOTE:
            self._note(line)
        elif line in self._sides.named:
            if line not in self._sides.spent:
                self._faction = self._margin_faction = self._sides.of_line(line)
                self._plan = self._root = None
        elif line.kind is Kind.ROLE:
            self._role, self._root = first_item(line, lambda _: False).name, None
        elif line.kind is Kind.FORCE:
            self._force(line, Fit.SLIP) or self._unknown_force(line)
        elif line.key == SLOT and self._plan:
            self._slot, self._root = line, None
            self._plan.slot_notes.append(
                slot_note(line, self._plan.entry, self._catalogue, self._remarks)
            )
        elif not (self._is_header(line) or self._exactly(line) or self._roughly(line)):
            self._unmatched(line)

    def _is_header(self, line: Line) -> bool:
        is_setting = line.key and line.key != NAME and names_in(self._faction).exactly(line.key)
        if is_setting or not self.header.take(line, self._remarks, self._in_body):
            return False
        self._is_over, self.has_header = self._in_body, True
        return True

    def _exactly(self, line: Line) -> bool:
        unit = self._root
        fits = unit and (is_link(line, unit) or fits_unit(line, unit, Fit.EXACT))
        if unit and fits and (self._is_under(line, unit.line) or self._continues(line, unit)):
            return self._part(line, unit)
        if root := self._find_root(line, Fit.EXACT):
            return self._add(root)
        if not (fits and self._source.exported) and self._force(line, Fit.CONTENT):
            return True
        name = without_price(line.text)
        is_part = unit and self._is_under(line, unit.line) and not unit.is_setting
        if not is_part and chatter.is_heading(name, self._faction, self._catalogue):
            self._role, self._root = name, None
            return True
        if unit and fits:
            return self._part(line, unit)
        if self.planner.is_kind(name):
            self._plan = self._root = None
            return True
        said = settings_said(line, self._sides.all, whole=True)
        self.settings += said
        return bool(said)

    def _continues(self, line: Line, unit: Root) -> bool:
        """Without indents: a unit's lone model of the same name, or a choice named as a role is."""
        if line.after_blank or line.depth != unit.line.depth or self._source.exported:
            return False
        entry = unit.offers[0].option.entry
        item, head = (first_item(each, lambda _: False) for each in (line, unit.line))
        if key_of(item.name) == key_of(entry.name):
            said = any(key_of(entry.name) in key_of(each.text) for each in unit.lines)
            return self._is_flat() and item.count is not None and head.count is None and not said
        above = first_item(unit.lines[-1], lambda _: False) if unit.lines else head
        last = key_of(above.line.value or above.name)
        return last != key_of(entry.name) and last in vocabulary(entry).get(key_of(item.name), ())

    def _is_flat(self) -> bool:
        """Whether the unit in hand stands level with its detachment."""
        above = self._plan.line if self._plan else None
        return not (self._root and above and self._is_under(self._root.line, above))

    def _roughly(self, line: Line) -> bool:
        unit = self._root
        under = unit is not None and self._is_under(line, unit.line)
        if not under and (self._may_be_title(line) or chatter.is_only_talk(line)):
            return False
        fits = unit and (under or not line.after_blank) and fits_unit(line, unit, Fit.SLIP)
        if unit and under and (fits or self._source.exported or not unit.offers):
            return self._part(line, unit)
        if root := self._find_root(line, Fit.SLIP):
            return self._add(root)
        if unit and (fits or under):
            return self._part(line, unit)
        return self._force(line, Fit.SLIP)

    def _may_be_title(self, line: Line) -> bool:
        if self._in_body or line is self._sides.title:
            return not self._in_body
        later = self._source.lines[self._source.lines.index(line) + 1 :]
        if self._source.exported:
            return any(each.kind is Kind.FORCE for each in later)
        is_above_header = any(each.key in (NAME, LIMIT) for each in later[:-1][:_TITLE_LINES])
        return is_above_header and not line.key

    def _unmatched(self, line: Line) -> None:
        slips = nearest_names(line.key, self._header_keys()) if line.value else ()
        if slips and not self._source.exported and key_of(slips[0])[:2] == key_of(line.key)[:2]:
            words = line.text.partition(":")[0]
            self._doubt(line, "is not a header", words, slips[:1])
        elif not self._in_body:
            self._above.append(line)
        elif self._may_be_unit(line):
            self._doubt_unit(line)
        else:
            self._remarks.pass_over(line)
            self._is_over = True

    def _may_be_unit(self, line: Line) -> bool:
        if chatter.units_mentioned(line, self._faction) or not (
            self._faction.forces or chatter.is_talk(line)
        ):
            return True
        if chatter.is_talk(line):
            return chatter.has_figures(line) and not self._is_over and "?" not in line.text
        if chatter.has_figures(line):
            return True
        later = self._source.lines[self._source.lines.index(line) + 1 :][:1]
        is_inside = any(self._find_root(each, Fit.EXACT) for each in later)
        is_next = not line.after_blank or bool(
            self._root and self._root.line.after_blank and not self._plan
        )
        return (
            is_inside
            or (is_next and not self._is_over)
            or bool(line.mark.strip("-–—#~") or line.indent)
        )

    def _doubt_unit(self, line: Line) -> None:
        unit, faction = self._root, self._faction
        words = first_item(line, lambda _: False).name or line.text
        names = [name for name, _ in names_in(faction).named]
        forces = [entry.name for _, entry in self.planner.names(faction).named]
        candidates = nearest_names(words, [*names, *([] if self._source.exported else forces)])
        candidates = candidates or chatter.units_mentioned(line, faction)[:_MOST_CANDIDATES]
        if unit and unit.offers and not (candidates or line.after_blank or self._source.exported):
            if not chatter.has_figures(line) and line.depth >= unit.line.depth and self._is_flat():
                self._part(line, unit)
                return
        what = "a unit" if self._source.exported else "a unit or detachment"
        if faction.forces:
            self._remarks.doubt(line, words, f"is not {what} of {faction.name.strip()}", candidates)
        self._add(Root(line, faction, []))

    def _doubt(
        self, line: Line, reason: str, words: str = "", candidates: tuple[str, ...] = ()
    ) -> None:
        self._remarks.doubt(line, words or line.text, reason, candidates)

    def _header_keys(self) -> list[str]:
        offered = (o.entry for faction in self._sides.all for o in faction.options.values())
        return [*_HEADER_KEYS, *(entry.name for entry in offered if entry.setting)]

    def _find_root(self, line: Line, worst: Fit) -> Root | None:
        """A unit is of the faction in hand, but a setting may be an ally's."""
        for faction in dict.fromkeys((self._faction, *self._sides.all)):
            if root := find_root(line, faction, worst):
                if faction is self._faction or root.offers[0].option.entry.setting:
                    return root
        return None

    def _add(self, root: Root) -> bool:
        plan, line = self._plan, root.line
        root.role, self._root, self._slot = self._role, root, None
        is_inside = plan and plan.line and plan.faction is root.faction
        is_inside = is_inside and (plan in self.planner.tops or line.depth > plan.line.depth)  # type: ignore[union-attr]
        if self.planner.is_army_wide(root, plan):
            (plan.roots if plan and is_inside else self.settings).append(root)
        else:
            self._in_body, self._is_over = True, False
            (plan.roots if plan else self.loose).append(root)
        return True

    def _part(self, line: Line, unit: Root) -> bool:
        unit.lines.append(line)
        return True

    def _force(self, line: Line, worst: Fit) -> bool:
        planner, sides = self.planner, self._sides
        around = planner.around(line)
        named, text = sides.of_force(line)
        faction = named or (around[0].faction if around else self._margin_faction)
        known = planner.names(faction if faction.forces else sides.primary)
        said = line if text == line.text else replace(line, text=text)
        item = first_item(said, lambda name: bool(known.find(name, Fit.CONTENT).values))
        if self._is_chart(item.name, line, faction):
            return True
        # "Auxiliary: Tactical Support" and "Tactical Support (Auxiliary)" are one name.
        whole = without_price(said.text)
        entries = planner.find(whole, faction, worst)
        if (
            not entries
            and len(items_of(said, lambda name: name == item.name)) == 1
            and not said.value
        ):
            entries = planner.find(item.name, faction, worst)
        if not faction.forces and (line.kind is Kind.FORCE or named):
            entries = [ForceEntry(id=item.name, name=item.name)]
        if not entries:
            return False
        item.line = line
        if item.amount != 1:
            self._doubt(line, "has a count, but each detachment needs a line and units of its own")
        if below := sides.line_below(line):
            sides.spent.add(below)
            faction = sides.of_line(below)
        elif not named and faction is sides.primary and planner.may_be_allied(entries[0]):
            faction = sides.by_units(line, entries[0], faction)
            entries = planner.find(entries[0].name, faction, Fit.CONTENT) or entries
        if (
            worst is Fit.SLIP
            and not planner.find(item.name, faction, Fit.CONTENT)
            and faction.forces
        ):
            self._remarks.read_as(item.name, entries[0].name)
        sides.all += [] if faction in sides.all else [faction]
        self._faction, self._plan = faction, planner.add(item, entries, faction)
        self._root, self._role, self._slot = None, "", None
        self._in_body, self._is_over = True, False
        return True

    def _is_chart(self, name: str, line: Line, faction: Faction) -> bool:
        """The community's data has a chart for each mode, where our datasheets have a setting."""
        modes = {folded(chart): mode for mode, chart in table().charts.items()}
        said = Line(line.number, f"{table().mode_setting}: {modes.get(folded(name))}")
        if folded(name) not in modes or self.planner.names(faction).exactly(name):
            return False
        if not (root := find_root(said, faction, Fit.EXACT)):
            return False
        self.settings.append(root)
        self._plan, self._root, self._in_body = self.planner.top(faction), None, True
        return True

    def _unknown_force(self, line: Line) -> bool:
        name = first_item(replace(line, text=self._sides.of_force(line)[1]), lambda _: False).name
        forces = [entry.name for _, entry in self.planner.names(self._faction).named]
        self._doubt(line, "is not a detachment in this data", name, nearest_names(name, forces))
        self._plan, self._root, self._in_body = None, None, True
        return True

    def _note(self, line: Line) -> None:
        unit, plan = self._root, self._plan
        is_setting = unit and unit.offers and unit.offers[0].option.entry.setting
        level = not line.after_blank and self._in_body
        if self._slot and plan and plan.slot_notes and line.depth >= self._slot.depth:
            last = plan.slot_notes[-1]
            said = self._source.lines[self._source.lines.index(line) - 1].key == NOTE
            plan.slot_notes[-1] = replace(last, note=f"{last.note}\n" * said + line.value)
        elif unit and (
            self._is_under(line, unit.line) or (level and self._is_flat() and not is_setting)
        ):
            unit.lines.append(line)
        elif plan and plan.line and (self._is_under(line, plan.line) or (level and not unit)):
            around = [plan, *self.planner.around(line)]
            next((p for p in around if p.line and line.depth > p.line.depth), plan).notes.append(
                line.value
            )
        else:
            self.notes.append(line.value)

    def _is_under(self, line: Line, above: Line) -> bool:
        return line.depth > above.depth

    def _take_title(self) -> None:
        """Of the lines above the list, one may be its name; the rest are talk, or may be units."""
        plain = [
            line for line in self._above if not chatter.is_talk(line) or line is self._sides.title
        ]
        priced = [
            line for line in self._above if chatter.has_figures(line) and not chatter.is_talk(line)
        ]
        title = self._sides.title if self._sides.title in self._above else next(iter(plain), None)
        if title is None and len(self._above) == 1 and self.header.name is None:
            title = self._above[0]
        for line in self._above:
            if line is title and self.header.name is None:
                name = self.header.take_title(line, self._remarks)
                self.header.name = self._sides.without_faction(name) or None
                self._imply_settings(replace(line, text=name))
            elif line in priced and line is not title:
                self._root = None
                self._doubt_unit(line)
            else:
                if self.header.limit is None and (line is title or not title):
                    self.header.take_title(line, self._remarks, is_name=False)
                self._remarks.pass_over(line)

    def _imply_settings(self, title: Line) -> None:
        """ "Loyalist Militia - Warrior Elite", unless other lines say otherwise."""
        roots = [*self.settings, *(r for top in self.planner.tops for r in top.roots)]
        given = {offer for root in roots for offer in root.offers}
        for root in settings_said(title, self._sides.all, whole=False):
            if given.isdisjoint(root.offers):
                self.settings.append(root)
                self._remarks.note(title, f"the title gave {root.line.text}")
