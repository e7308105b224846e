"""What stands above a list: perhaps its title, perhaps talk, perhaps a unit that is not known."""

from collections.abc import Sequence
from dataclasses import replace

from armybuilder.catalogue.catalogue import Faction
from armybuilder.files.errors import nearest
from armybuilder.formats.text.chatter import (
    has_figures,
    is_of_some_army,
    is_talk,
    names_a_unit,
    names_heresy_faction,
)
from armybuilder.formats.text.dialects import Source
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.forces import Root
from armybuilder.formats.text.header import LIMIT, Header
from armybuilder.formats.text.items import bare_name
from armybuilder.formats.text.lines import NAME, Kind, Line, quoted
from armybuilder.formats.text.names import Fit, words_of
from armybuilder.formats.text.roots import find_root, settings_said
from armybuilder.formats.text.sides import Sides
from armybuilder.formats.text.vocabulary import names_in

_HEADER_KEYS = ("Name", "Limit", "Faction", "Player", "Total", "Note")
_MOST_TITLE_LINES = 4


class Preamble:
    def __init__(self, source: Source, sides: Sides, remarks: Remarks) -> None:
        self.lines: list[Line] = []
        self._source, self._sides, self._remarks = source, sides, remarks
        self._said: list[Line] = []

    def holds(self, line: Line) -> bool:
        """Whether the layout puts the line above the list, however like a unit's its words are."""
        later = [each for each in self._source.lines if each.number > line.number]
        if self._source.exported:
            return any(each.kind is Kind.FORCE for each in later)
        header = any(each.key in (NAME, LIMIT) for each in later[:-1][:_MOST_TITLE_LINES])
        return line is self._sides.title or (header and not line.key)

    def take_title(self, header: Header) -> list[Line]:
        """Gives back the lines that may be units."""
        plain = [line for line in self.lines if not is_talk(line)]
        title = self._sides.title if self._sides.title in self.lines else next(iter(plain), None)
        if title is None and self.lines and not self.lines[-1].text.endswith(("?", ":", ",", ".")):
            title = self.lines[-1]
        title = None if title and self._is_like_unit(title) else title
        # Under "Raven Guard 1000pts", what this faction does not know is that one's units.
        is_foreign = title is not None and self._names_other_army(title)
        units = [
            line
            for line in plain
            if line is not title
            if self._is_listed(line) or (is_foreign and not self.holds(line))
        ]
        for line in (each for each in self.lines if each not in units):
            is_name = line is title and header.name is None
            self._said.append(replace(line, text=header.take_title(line, self._remarks, is_name)))
            if not is_name:
                self._remarks.pass_over(line)
                continue
            header.name = self._sides.without_faction(self._said[-1].text) or None
            if not self._source.exported and header.name:
                self._remarks.note(line, f"{quoted(header.name)} was taken as the list's name")
        return units

    def settings_besides(self, given: Sequence[Root]) -> list[Root]:
        """From "Loyalist Militia - Warrior Elite", unless other lines say otherwise."""
        found: list[Root] = []
        for line in () if self._source.exported else self._said:
            for root in settings_said(line, self._sides.all, whole=False):
                if all(other.offers != root.offers for other in (*given, *found)):
                    found.append(root)
                    self._remarks.note(line, f"it gave {root.line.text}")
        return found

    def _is_like_unit(self, title: Line) -> bool:
        below = title.following
        if self.holds(title) or below is None or below.after_blank or below.depth != title.depth:
            return False
        is_bulleted = bool(title.mark.strip("#"))
        units = (name for name, _ in names_in(self._sides.primary).named)
        return self._is_listed(title) and (is_bulleted or bool(nearest(bare_name(title), units)))

    def _is_listed(self, line: Line) -> bool:
        if self.holds(line):
            return False
        below = line.following
        heads_unit = below and not below.after_blank and not below.key
        return has_figures(line) or bool(
            (line is not self.lines[0] and is_of_some_army(line))
            or (below and heads_unit and find_root(below, self._sides.primary, Fit.PART))
            or (line is not self.lines[0] and names_a_unit(line, self._source.known_units, True))
        )

    def _names_other_army(self, title: Line) -> bool:
        own = words_of(self._sides.primary.name)[-1:]
        return names_heresy_faction(title.text) and not {*own} <= {*words_of(title.text)}


def header_meant(line: Line, factions: Sequence[Faction]) -> str | None:
    """For a line such as "Limt: 500"."""
    if not line.value:
        return None
    entries = (option.entry for faction in factions for option in faction.options.values())
    keys = [*_HEADER_KEYS, *(entry.name for entry in entries if entry.setting)]
    alike = (key for key in keys if key[0].casefold() == line.key[0])
    return nearest(line.key, alike) if " " not in line.key else None
