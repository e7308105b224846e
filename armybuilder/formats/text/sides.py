"""Whose army it is, and whose each detachment."""

import re
from contextlib import suppress
from itertools import takewhile

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import ForceEntry
from armybuilder.files.errors import InputError, Remedy, did_you_mean
from armybuilder.formats.bridge.table import table
from armybuilder.formats.text.chatter import has_figures
from armybuilder.formats.text.dialects import Dialect, Source
from armybuilder.formats.text.doubts import Doubt, Remarks
from armybuilder.formats.text.factions import faction_named, faction_within, likeliest_factions
from armybuilder.formats.text.header import FACTION, key_of_line
from armybuilder.formats.text.lines import NAME, NOTE, Kind, Line
from armybuilder.formats.text.names import key_of, nearest_names

_CATALOGUE = re.compile(r"(.+?) \(((?:[^()]|\([^()]*\))+)\)( \[.*\])?")
_OF_ALLIES = re.compile(r"\ball(?:y|ie[sd])\b", re.I)
_TITLE_LINES = 6


class UnknownFaction(InputError):
    """The data does not have the faction whose army this is."""


class Sides:
    def __init__(self, source: Source, catalogue: Catalogue, remarks: Remarks) -> None:
        self._source, self._catalogue, self._remarks = source, catalogue, remarks
        self._lines = source.lines
        self._stand_ins: dict[str, Faction] = {}
        self.title: Line | None = None  # The line that named the army's faction, if a title did.
        self.named = {
            line: faction
            for line in self._lines
            if key_of_line(line) == FACTION
            if (faction := faction_named(line.value, catalogue)) or line.key == FACTION
        }
        self.spent: set[Line] = set()  # Of `named`, those that need no more reading.
        self.primary = self._primary()
        self.all = list(dict.fromkeys([self.primary, *filter(None, self.named.values())]))

    def of_line(self, line: Line) -> Faction:
        return self.named[line] or self._stand_in(line, line.value)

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
            with suppress(StopIteration):
                name = " - ".join(parts[:cut])
                faction = next(
                    f for f in self._catalogue.factions.values() if f.name.strip() == name
                )
                return faction, " - ".join(parts[cut:])
        if _OF_ALLIES.search(line.text) and (within := faction_within(line.text, self._catalogue)):
            return within[0], re.split(r" ?[(:]| [-–—] ", line.text)[0]
        return None, line.text

    def line_below(self, force: Line) -> Line | None:
        below = next((each for each in self._after(force) if each.key != NOTE), None)
        return below if below in self.named and not below.after_blank else None

    def by_units(self, line: Line, entry: ForceEntry, faction: Faction) -> Faction:
        """For a force at the top of a list that does not say whose it is."""
        others = [f for f in self._catalogue.factions.values() if f.playable and f is not faction]
        lines = self._after(line)
        if self._source.exported and _OF_ALLIES.search(entry.name):
            likely = likeliest_factions(lines, others, at_least=1)
        else:
            lines = list(takewhile(lambda each: each.kind is not Kind.FORCE, lines))
            units = lines if self._source.exported else lines[:1]
            if likeliest_factions(units, [faction], at_least=1) or not lines:
                return faction
            likely = likeliest_factions(units, others, at_least=1)
            likely = likeliest_factions(lines, likely) or [faction]
        return self._one_of(likely, line) if likely else self._stand_in(line, "")

    def without_faction(self, title: str) -> str:
        within = faction_within(title, self._catalogue) if self._source.exported else None
        return within[1] if within else title

    def _primary(self) -> Faction:
        opening = list(takewhile(_is_in_header, self._lines))
        if line := next((each for each in opening if each in self.named), None):
            self.spent.add(line)
            return self.named[line] or self._refuse(line, line.value)
        force = next((each for each in self._lines if each.kind is Kind.FORCE), None)
        if force and self._source.dialect is Dialect.BATTLESCRIBE:
            if found := _CATALOGUE.fullmatch(force.text):
                return faction_named(found[2], self._catalogue) or self._refuse(force, found[2])
        above = [each for each in self._lines if force and each.number < force.number]
        titles = [each for each in above[::-1] if each.text.endswith("]")][:1]
        for line in titles or self._lines[:_TITLE_LINES]:
            if line.kind is Kind.PLAIN and line.key != NOTE and not _OF_ALLIES.search(line.key):
                if line not in self.named and (
                    within := faction_within(line.text, self._catalogue)
                ):
                    if titles or likeliest_factions(self._lines, [within[0]], at_least=2):
                        self.title = line if line.key != NAME else None
                        if titles or not self._own():
                            return within[0]
        if titles and titles[0].text.count(" - ") > 1 and not self._own(at_least=2):
            return self._refuse(titles[0], titles[0].text.rsplit(" - ", 2)[0])
        factions = list(self._catalogue.factions.values())
        playable = [each for each in factions if each.playable] or factions
        return self._own() or self._one_of(likeliest_factions(self._lines, playable), None)

    def _own(self, at_least: int = 1) -> Faction | None:
        """Text that we wrote names no faction where that is the one of our own datasheets."""
        allies = set(self.named.values())
        own = [
            f
            for f in self._catalogue.factions.values()
            if key_of(f.name) == key_of(table().faction) and f not in allies
        ]
        return next(iter(likeliest_factions(self._lines, own, at_least)), None)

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
