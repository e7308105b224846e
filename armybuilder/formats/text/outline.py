"""Says what each line is: a header, a detachment, a unit, part of a unit, talk, or a doubt.

The data decides, and indents only break ties, since they seldom survive a chat program.
"""

from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.files import limits
from armybuilder.formats.text import chatter
from armybuilder.formats.text.detachments import Detachments
from armybuilder.formats.text.dialects import Source
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.figures import without_price
from armybuilder.formats.text.forces import Plan, Root
from armybuilder.formats.text.header import Header, key_of_line
from armybuilder.formats.text.items import bare_name
from armybuilder.formats.text.lines import NAME, NOTE, Kind, Line
from armybuilder.formats.text.links import SLOT, is_link, slot_note
from armybuilder.formats.text.names import Fit, nearest_names
from armybuilder.formats.text.roots import (
    continues,
    find_root,
    fits_unit,
    settings_said,
    speaks_of_options,
    starts_unit,
)
from armybuilder.formats.text.several import parted
from armybuilder.formats.text.sides import Sides
from armybuilder.formats.text.titles import Preamble, header_meant
from armybuilder.formats.text.vocabulary import names_in


class Outline:
    def __init__(self, source: Source, catalogue: Catalogue, remarks: Remarks) -> None:
        self.header = Header()
        self.notes: list[str] = []
        self.loose: list[Root] = []  # Units under no detachment.
        self.settings: list[Root] = []  # Those that stand under no force of their own.
        self.sides = Sides(source, catalogue, remarks)
        self._detachments = Detachments(catalogue, self.sides, remarks)
        self.planner = self._detachments.planner
        self._exported, self._catalogue, self._remarks = source.exported, catalogue, remarks
        self._known_units = source.known_units
        self._preamble = Preamble(source, self.sides, remarks)
        self._deepest = max(line.depth for line in source.lines if line.key != NOTE)
        # Where the text has got to.
        self._faction = self._margin_faction = self.sides.primary
        self._plan: Plan | None = None
        self._unit: Root | None = None
        self._slot: Line | None = None
        self._role = ""
        self._has_begun = self._seems_over = False
        for line in source.lines:
            if line.struck:
                remarks.doubt(line, line.struck, "is struck out; remove it, or its marks")
            for part in self._parts(line):
                self._take(part)
        self._unit = self._plan = None
        for line in self._preamble.take_title(self.header):
            self._doubt_unit(line)
        given = [*self.settings, *(root for top in self.planner.tops for root in top.roots)]
        self.settings += self._preamble.settings_besides(given)

    def _parts(self, line: Line) -> list[Line]:
        unit, faction = self._unit, self._faction
        is_plain = line.kind is Kind.PLAIN and len(line.text) <= limits.MAX_LINE_LENGTH
        if self._exported or not is_plain or line in self.sides.named or key_of_line(line):
            return [line]
        if unit and (is_link(line, unit) or fits_unit(line, unit, Fit.EXACT)):
            # A role may also be a choice, as Logistical Benefit's is.
            if line.is_under(unit.line) or not (line.value or self._find_root(line, Fit.EXACT)):
                return [line]
        return parted(
            line,
            faction,
            lambda text: (
                chatter.is_heading(without_price(text), faction, self._catalogue)
                or bool(self.planner.find(without_price(text), faction, Fit.CONTENT))
            ),
        )

    def _take(self, line: Line) -> None:
        if len(line.text) > limits.MAX_LINE_LENGTH and line.key not in (NAME, NOTE):
            reason = f"is longer than {limits.MAX_LINE_LENGTH:,} characters"
            self._remarks.doubt(line, line.text, reason)
        elif line.kind is Kind.ASIDE:
            self._pass_over(line)
        elif line.key == NOTE:
            self._note(line)
        elif line in self.sides.named:
            self.settings += self.sides.settings_on(line)
            if not (line.key or self._has_begun):
                # Below a greeting, "Death Guard - 1500 points" is still the title.
                self._preamble.lines.append(line)
            if line not in self.sides.spent:
                self._faction = self._margin_faction = self.sides.of_line(line)
                self._plan = self._unit = None
        elif line.kind is Kind.ROLE:
            self._role, self._unit = without_price(line.text), None
        elif line.kind is Kind.FORCE:
            if not self._force(line, Fit.SLIP):
                self._detachments.doubt(line, self._faction)
                self._enter(None)
        elif line.key == SLOT and self._plan:
            self._slot, self._unit = line, None
            noted = slot_note(line, self._plan.entry, self._catalogue, self._remarks)
            self._plan.slot_notes.append(noted)
        elif not (self._is_header(line) or self._exactly(line) or self._roughly(line)):
            self._unmatched(line)

    def _is_header(self, line: Line) -> bool:
        is_setting = line.key not in ("", NAME) and names_in(self._faction).exactly(line.key)
        if is_setting or not self.header.take(line, self._remarks, self._has_begun):
            return False
        self._seems_over = self._has_begun
        return True

    def _exactly(self, line: Line) -> bool:
        unit = self._unit
        if unit and unit.is_setting and unit.line.value and not fits_unit(line, unit, Fit.PART):
            unit = self._unit = None
        under = unit is not None and line.is_under(unit.line)
        fits = unit is not None and (is_link(line, unit) or fits_unit(line, unit, Fit.EXACT))
        if fits and unit and (under or (self._is_flat() and continues(line, unit))):
            return self._part(line)
        if root := self._find_root(line, Fit.EXACT):
            return self._add(root)
        name = without_price(line.text)
        is_heading = not under and chatter.is_heading(name, self._faction, self._catalogue)
        # "Heavy Support" is a detachment, unless the list so far has only had such headings.
        is_among_headings = is_heading and self._role and self.loose and not self._plan
        # An officer's option may have the name of the detachment that it unlocks.
        is_option = fits and (self._exported or not self._heads_unit(line))
        if not (is_among_headings or is_option) and self._force(line, Fit.CONTENT):
            return True
        if is_heading and (not fits or line.after_blank or self._heads_unit(line)):
            self._role, self._unit = name, None
            return True
        if fits and unit:
            is_next = self._is_flat() and starts_unit(line, unit)
            root = self._find_root(line, Fit.SLIP) if is_next else None
            return self._add(root) if root else self._part(line)
        if self.planner.is_kind(name):
            self._enter(None)
            return True
        said = settings_said(line, self.sides.all, whole=True)
        self.settings += said
        return bool(said)

    def _roughly(self, line: Line) -> bool:
        unit = self._unit
        under = unit is not None and line.is_under(unit.line)
        may_be_title = not self._has_begun and self._preamble.holds(line)
        if not under and (may_be_title or chatter.is_only_talk(line)):
            return False
        fits = unit and (under or not line.after_blank) and fits_unit(line, unit, Fit.SLIP)
        if unit and under and (fits or self._exported or not unit.offers):
            return self._part(line)
        if root := self._find_root(line, Fit.SLIP):
            return self._add(root)
        return self._part(line) if fits or under else self._force(line, Fit.SLIP)

    def _unmatched(self, line: Line) -> None:
        if not self._exported and (meant := header_meant(line, self.sides.all)):
            self._remarks.doubt(line, line.text.partition(":")[0], "is not a header", (meant,))
        elif not self._has_begun:
            self._preamble.lines.append(line)
            self._remarks.count_unread(line)
        elif self._unit and not line.after_blank and speaks_of_options(line, self._unit):
            self._part(line)
        elif self._may_be_unit(line):
            self._doubt_unit(line)
        else:
            self._pass_over(line)
            self._unit = None

    def _may_be_unit(self, line: Line) -> bool:
        holder = self._plan.entry if self._plan and self._exported else None
        if holder and (holder.is_army or holder.is_frame):
            # Units stand in detachments; the community's data keeps its notices here.
            return chatter.has_price(line) or bool(header_meant(line, self.sides.all))
        if chatter.units_mentioned(line, self._faction) or chatter.is_of_some_army(line):
            return True
        if chatter.is_talk(line):
            is_priced = chatter.has_figures(line) and not self._seems_over and "?" not in line.text
            return is_priced or self._is_unit_elsewhere(line)
        if chatter.has_price(line) or self._heads_unit(line):
            return True
        # "- Sam", after a gap, is a signature.
        is_listed = line.mark.strip("-–—#~") or line.indent or chatter.has_figures(line)
        is_next = is_listed or not line.after_blank or not self._faction.forces
        return bool(is_next and not self._seems_over) or self._is_unit_elsewhere(line)

    def _is_unit_elsewhere(self, line: Line) -> bool:
        is_signed = self._seems_over or line.mark in ("-", "--", "–", "—", "~")
        return chatter.names_a_unit(line, self._known_units, is_signed)

    def _doubt_unit(self, line: Line) -> None:
        unit, faction, words = self._unit, self._faction, bare_name(line)
        names = [name for name, _ in names_in(faction).named]
        names += [] if self._exported else [e.name for _, e in self.planner.names(faction).named]
        candidates = nearest_names(words, names) or chatter.units_mentioned(line, faction)
        is_like_unit = candidates or line.after_blank or chatter.has_figures(line)
        if unit and unit.offers and self._is_flat() and not is_like_unit:
            self._part(line)
            return
        # Without the faction's data, the one doubt about that stands for all of its units.
        if faction.forces:
            what = "a unit" if self._exported else "a unit or detachment"
            self._remarks.doubt(line, words, f"is not {what} of {faction.name.strip()}", candidates)
        self._add(Root(line, faction, []))

    def _note(self, line: Line) -> None:
        unit, plan = self._unit, self._plan
        follows = self._has_begun and not line.after_blank
        if plan and self._slot and line.depth >= self._slot.depth:
            last = plan.slot_notes[-1]
            earlier = "" if self._slot.following is line else f"{last.note}\n"
            plan.slot_notes[-1] = replace(last, note=earlier + line.value)
        elif unit and (line.is_under(unit.line) or (follows and self._is_flat())):
            self._part(line)
        elif plan and plan.line and (line.is_under(plan.line) or (follows and not unit)):
            plan.notes.append(line.value)
        else:
            self.notes.append(line.value)

    def _force(self, line: Line, worst: Fit) -> bool:
        if mode := self._detachments.mode_of_chart(line):
            self.settings.append(mode)
            self._enter(self.planner.top(mode.faction))
        elif plan := self._detachments.add(line, self._margin_faction, worst):
            self._enter(plan)
        else:
            return False
        return True

    def _enter(self, plan: Plan | None) -> None:
        self._plan, self._unit, self._slot, self._role = plan, None, None, ""
        self._faction = plan.faction if plan else self._faction
        self._has_begun, self._seems_over = True, False

    def _find_root(self, line: Line, worst: Fit) -> Root | None:
        """A unit is of the faction in hand, but a setting may be an ally's."""
        for faction in dict.fromkeys((self._faction, *self.sides.all)):
            root = find_root(
                line, faction, worst if faction is self._faction or line.key else Fit.EXACT
            )
            # "Armour:" is a heading, not a slip for an Armoured Conveyor.
            if root and root.fit is not Fit.EXACT and line.key:
                root = None if chatter.is_heading(line.key, faction, self._catalogue) else root
            if root and (faction is self._faction or root.is_setting):
                return root
        return None

    def _heads_unit(self, line: Line) -> bool:
        return line.following is not None and bool(self._find_root(line.following, Fit.PART))

    def _add(self, root: Root) -> bool:
        plan = self._plan
        root.role, self._unit, self._slot = self._role, root, None
        if not self.planner.is_army_wide(root, plan):
            self._has_begun, self._seems_over = True, False
            (plan.roots if plan else self.loose).append(root)
        elif plan and plan.line and plan.faction is root.faction:
            is_inside = self._exported or plan in self.planner.tops or root.line.is_under(plan.line)
            (plan.roots if is_inside else self.settings).append(root)
        else:
            self.settings.append(root)
        return True

    def _part(self, line: Line) -> bool:
        assert self._unit
        self._unit.lines.append(line)
        return True

    def _pass_over(self, line: Line) -> None:
        self._remarks.pass_over(line)
        self._seems_over = self._has_begun

    def _is_flat(self) -> bool:
        """Whether it is typed with nothing set in further than the unit in hand."""
        return not self._exported and (not self._unit or self._unit.line.depth >= self._deepest)
