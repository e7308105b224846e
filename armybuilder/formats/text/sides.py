"""Whose army it is, and whose each detachment."""

import re
from itertools import takewhile

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.files.errors import InputError, Remedy, did_you_mean
from armybuilder.formats.bridge.table import table
from armybuilder.formats.text.chatter import has_figures
from armybuilder.formats.text.dialects import Dialect, Source
from armybuilder.formats.text.doubts import Doubt, Remarks
from armybuilder.formats.text.factions import (
    faction_named,
    faction_within,
    likeliest_factions,
    playable_factions,
)
from armybuilder.formats.text.figures import without_price
from armybuilder.formats.text.forces import Root
from armybuilder.formats.text.header import FACTION, key_of_line
from armybuilder.formats.text.lines import NAME, NOTE, Kind, Line
from armybuilder.formats.text.names import nearest_names
from armybuilder.formats.text.roots import settings_said

_CATALOGUE = re.compile(r"(.+?) \(((?:[^()]|\([^()]*\))+)\)( \[.*\])?")
_REMARK = re.compile(r"(.{5,}?)((?: ?[(\[,]| [-–—] ).*)")
_OF_ALLIES = re.compile(r"\ball(?:y|ie[sd])\b", re.I)
_BARE_ALLIES = re.compile(r"all(?:y|ies)", re.I)
_OF_OTHERS = re.compile(rf"{_OF_ALLIES.pattern}|lord of war", re.I)
_TITLE_LINES = 6
_LONGEST_NAME = 40


class UnknownFaction(InputError):
    """The data does not have the faction whose army this is."""

    faction = ""


class Sides:
    def __init__(self, source: Source, catalogue: Catalogue, remarks: Remarks) -> None:
        self._source, self._catalogue, self._remarks = source, catalogue, remarks
        self._lines = source.lines
        self._stand_ins: dict[str, Faction] = {}
        self._settings: dict[Line, list[Root]] = {}
        self.title: Line | None = None  # The line that named the army's faction, if a title did.
        # The lines that only name a faction; None where the data does not have it.
        self.named: dict[Line, Faction | None] = {}
        for line in self._lines:
            if key_of_line(line) == FACTION:
                faction = faction_named(line.value, catalogue) or self._with_remark(line)
                self.named |= {line: faction} if faction or line.key == FACTION else {}
            elif faction := self._heading(line):
                self.named[line] = faction
        self.spent: set[Line] = set()  # Of `named`, those that need no more reading.
        self.primary = self._primary()
        for line in self._lines[1:]:
            if _BARE_ALLIES.fullmatch(without_price(line.text)) and self._is_militia_below(line):
                self.named[line] = self._ours()
        self.all = list(dict.fromkeys([self.primary, *filter(None, self.named.values())]))

    def of_line(self, line: Line) -> Faction:
        return self.named[line] or self._stand_in(line, line.value)

    def settings_on(self, line: Line) -> list[Root]:
        return self._settings.get(line, [])

    def _with_remark(self, line: Line) -> Faction | None:
        """ "Allies: Militia (Warrior Elite)", if all after the name is settings or a price."""
        found = _REMARK.fullmatch(line.value)
        if not (found and (faction := faction_named(found[1], self._catalogue))):
            return None
        remark = Line(line.number, without_price(found[2]))
        self._settings[line] = settings_said(remark, [faction], whole=True)
        return faction if self._settings[line] or not remark.text else None

    def of_force(self, line: Line) -> tuple[Faction | None, str]:
        """The faction that a force's line gives, or the next, and the line's text without it."""
        if below := self.line_below(line):
            return self.named[below] or Faction(id=below.value, name=below.value), line.text
        if self._source.dialect is Dialect.BATTLESCRIBE and (
            found := _CATALOGUE.fullmatch(line.text)
        ):
            faction = faction_named(found[2], self._catalogue)
            return faction or self._stand_in(line, found[2]), found[1] + (found[3] or "")
        parts = line.text.split(" - ")
        for cut in range(len(parts) - 1, 0, -1) if line.kind is Kind.FORCE else ():
            if faction := self._catalogue.faction_named(" - ".join(parts[:cut])):
                return faction, " - ".join(parts[cut:])
        if _OF_ALLIES.search(line.text):
            name, *rest = re.split(r" ?[(:] ?| [-–—] ", without_price(line.text))
            if within := faction_within(line.text, self._catalogue):
                return within[0], name
            if len(rest) == 1 and (faction := faction_named(rest[0], self._catalogue)):
                return faction, name
        return None, line.text

    def line_below(self, force: Line) -> Line | None:
        below = next((each for each in self._after(force) if each.key != NOTE), None)
        return below if below in self.named and not below.after_blank else None

    def by_units(self, line: Line, name: str, faction: Faction) -> Faction:
        """For a force at the top of a list that does not say whose it is."""
        others = [each for each in playable_factions(self._catalogue) if each is not faction]
        lines = self._after(line)
        if self._source.exported and _OF_ALLIES.search(name):
            likely = likeliest_factions(lines, others, at_least=1)
        else:
            lines = list(takewhile(lambda each: each.kind is not Kind.FORCE, lines))
            units = lines if self._source.exported else lines[:1]
            if likeliest_factions(units, [faction], at_least=1) or not lines:
                return faction
            likely = likeliest_factions(units, others, at_least=1)
            likely = likeliest_factions(lines, likely) or [faction]
        return self._one_of(likely, line) if likely else self._stand_in(line, "")

    @property
    def may_have_allies(self) -> bool:
        others = (line for line in self._lines if line not in self.spent)
        return any(line in self.named or _OF_OTHERS.search(line.text) for line in others)

    def without_faction(self, title: str) -> str:
        within = faction_within(title, self._catalogue) if self._source.exported else None
        return within[1] if within else title

    def _heading(self, line: Line) -> Faction | None:
        """ "Dark Angels allies", within a list."""
        below = line.following
        if (
            line is self._lines[0]
            or line.kind is not Kind.PLAIN
            or (below and below.key == FACTION)
        ):
            return None
        is_of_allies = bool(_OF_ALLIES.search(line.text))
        if line.value or not (is_of_allies or (line.after_blank and not line.key)):
            return None
        name = _OF_ALLIES.sub("", without_price(line.text)).strip(" :-–—()")
        if not below or len(name) >= _LONGEST_NAME:
            return None
        if is_of_allies and name:
            return faction_named(name, self._catalogue)
        return self._catalogue.faction_named(name)

    def _is_militia_below(self, heading: Line) -> bool:
        """Their units tell them from any other ally, where one Legion's are another's."""
        below, ours = heading.following, self._ours()
        if self._source.exported or not (below and ours) or ours is self.primary or below.key:
            return False
        return likeliest_factions([below], [self.primary, ours], at_least=1) == [ours]

    def _primary(self) -> Faction:
        opening = list(takewhile(_is_in_header, self._lines))
        if line := next((each for each in opening if each in self.named and each.key), None):
            self.spent.add(line)
            return self.named[line] or self._refuse(line, line.value)
        force = next((each for each in self._lines if each.kind is Kind.FORCE), None)
        if force and self._source.dialect is Dialect.BATTLESCRIBE:
            if found := _CATALOGUE.fullmatch(force.text):
                return faction_named(found[2], self._catalogue) or self._refuse(force, found[2])
        above = [each for each in self._lines if force and each.number < force.number]
        if title := next((each for each in reversed(above) if each.text.endswith("]")), None):
            if within := faction_within(title.text, self._catalogue):
                self.title = title
                return within[0]
            if title.text.count(" - ") > 1 and not self._has_units(self._ours()):
                return self._refuse(title, title.text.rsplit(" - ", 2)[0])
        return self._unnamed(opening[:_TITLE_LINES])

    def _unnamed(self, opening: list[Line]) -> Faction:
        """A title may name it, but may as well name an enemy, so its units have to agree."""
        hinted = {
            within[0]: line
            for line in reversed(opening)
            if line.kind is Kind.PLAIN and line.key != NOTE
            if (within := faction_within(line.text, self._catalogue))
        }
        likely = [each for each in (self._ours(), *reversed(hinted)) if each]
        likely = [each for each in dict.fromkeys(likely) if each not in self.named.values()]
        # Allies may well have more lines than the army that they join.
        own = list(takewhile(lambda line: not _OF_ALLIES.search(line.text), self._lines[1:]))
        own = [self._lines[0], *own] if any(not line.key for line in own) else self._lines
        if found := likeliest_factions(own, likely, at_least=1):
            self.title = line if (line := hinted.get(found[0])) and not line.key else None
            return found[0]
        others = playable_factions(self._catalogue)
        ours = self._ours()
        found = likeliest_factions(own, others, at_least=int(len(others) > 1))
        return self._one_of(found, None) if found else ours or others[0]

    def _ours(self) -> Faction | None:
        """Text that the first release wrote names no faction where it is the Militia."""
        return self._catalogue.faction_named(table().faction)

    def _has_units(self, faction: Faction | None) -> bool:
        """Whether it has most of them: every faction has an Allegiance and a Rhino."""
        units = [line for line in self._lines if line.kind is Kind.PLAIN and not line.mark]
        return bool(faction and likeliest_factions(units, [faction], len(units) * 2 // 3))

    def _one_of(self, likely: list[Faction], line: Line | None) -> Faction:
        if len(likely) > 1:
            whose = "this detachment" if line else "the army"
            answers = tuple(f"Faction: {faction.name.strip()}" for faction in likely)
            reason = f"the text does not say which faction {whose} is of"
            self._remarks.doubts.append(Doubt(line.number if line else 0, "", reason, answers))
        return likely[0]

    def _stand_in(self, line: Line, name: str) -> Faction:
        if name not in self._stand_ins:
            self._stand_ins[name] = Faction(id=name or "ally", name=name or "an ally")
            known = [each.name.strip() for each in self._catalogue.factions.values()]
            reason = "is of a faction" if not name else "is a faction"
            reason += " whose data is not installed"
            self._remarks.doubt(line, name or line.text, reason, nearest_names(name, known))
            self._remarks.lacks_data = True
        return self._stand_ins[name]

    def _refuse(self, line: Line, name: str) -> Faction:
        advice = did_you_mean(
            name, [each.name.strip() for each in self._catalogue.factions.values()]
        )
        cause = f'"{self._catalogue.info.name}" has no faction called "{name[:80]}"'
        error = UnknownFaction(
            cause + (advice or "; its data may need to be added"), place=f"line {line.number}"
        )
        error.remedy = None if advice else Remedy.ADD_DATA
        error.faction = name[:80]
        raise error

    def _after(self, line: Line) -> list[Line]:
        return [each for each in self._lines if each.number > line.number]


def _is_in_header(line: Line) -> bool:
    """Below these, a Faction line is an ally's."""
    if line.key in (NAME, NOTE):
        return True
    is_listed = line.kind is Kind.FORCE or (not line.key and line.indent and has_figures(line))
    return not (
        is_listed or _OF_ALLIES.search(line.key or line.text) or "detachment" in line.text.lower()
    )
