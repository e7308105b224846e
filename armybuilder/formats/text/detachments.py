"""Reads a line that names a detachment, and finds whose it is."""

from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import ForceEntry
from armybuilder.catalogue.english import folded
from armybuilder.formats.bridge.table import table
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.figures import without_price
from armybuilder.formats.text.forces import Plan, Planner, Root
from armybuilder.formats.text.items import Item, first_item, is_one_item
from armybuilder.formats.text.lines import Kind, Line
from armybuilder.formats.text.names import Fit, key_of, nearest_names, words_of
from armybuilder.formats.text.roots import find_root
from armybuilder.formats.text.sides import Sides

# The community's force that holds an ally's detachments, which our datasheets have no name for.
_FRAME = set(words_of("Allied Detachment and its Auxiliary"))


class Detachments:
    def __init__(self, catalogue: Catalogue, sides: Sides, remarks: Remarks) -> None:
        self.planner = Planner(catalogue, sides.primary)
        self._sides, self._remarks = sides, remarks

    def add(self, line: Line, faction: Faction, worst: Fit) -> Plan | None:
        """`faction` is whose it is unless the line, the next or a force around it says."""
        planner, sides = self.planner, self._sides
        named, text = sides.of_force(line)
        around = planner.around(line)
        faction = named or (around[0].faction if around else faction)
        item, entries = self._matched(replace(line, text=text), faction, worst)
        if not entries and (set(words_of(text)) >= _FRAME or not faction.forces):
            item.name = without_price(text)
        if faction is sides.primary and not item.qualifier:
            # The Titans' own chart has their name, as the frame of Titan allies does.
            entries = [entry for entry in entries if entry.is_army] or entries
        is_frame = entries[0].is_frame if entries else set(words_of(item.name)) >= _FRAME
        # A frame has its faction's name, which alone on a line is a title.
        if is_frame and key_of(item.name) == key_of(faction.name) and not named:
            return None
        if not (entries or is_frame or (not faction.forces and line.kind is Kind.FORCE)):
            return None
        if item.amount != 1:
            self._remarks.doubt(line, line.text, "has a count; give each detachment its own line")
        if below := sides.line_below(line):
            sides.spent.add(below)
            faction = sides.of_line(below)
        elif not named and faction is sides.primary:
            if is_frame or planner.may_be_allied(entries[0]):
                faction = sides.by_units(line, item.name, faction)
                entries = planner.find(entries[0].name, faction, Fit.CONTENT) if entries else []
        if is_frame:
            entries = [entry for entry in faction.forces if entry.is_frame]
        if not (entries and faction.forces):
            entries = [ForceEntry(id=item.name, name=item.name)]
        if faction not in sides.all:
            sides.all.append(faction)
        return planner.add(replace(item, line=line), entries, faction)

    def mode_of_chart(self, line: Line) -> Root | None:
        """The community's data has a chart for each mode, where our datasheets have a setting."""
        named, text = self._sides.of_force(line)
        name, faction = without_price(text), named or self._sides.primary
        modes = [mode for mode, chart in table().charts.items() if folded(chart) == folded(name)]
        if not modes or self.planner.names(faction).exactly(name):
            return None
        said = Line(line.number, f"{table().mode_setting}: {modes[0]}")
        return find_root(said, faction, Fit.EXACT)

    def doubt(self, line: Line, faction: Faction) -> None:
        name = without_price(self._sides.of_force(line)[1])
        known = [entry.name for _, entry in self.planner.names(faction).named]
        reason = "is not a detachment in this data"
        self._remarks.doubt(line, name, reason, nearest_names(name, known))

    def _matched(self, line: Line, faction: Faction, worst: Fit) -> tuple[Item, list[ForceEntry]]:
        # An ally without data has much the same detachments as anyone.
        faction = faction if faction.forces else self._sides.primary
        names = self.planner.names(faction)

        def known(name: str) -> bool:
            return bool(names.find(name, Fit.CONTENT).values)

        item = first_item(line, known)
        # "Auxiliary: Tactical Support" is one name, but "Tactical Support: Rhino" is not.
        alone = not (item.children or line.value) and is_one_item(line, known)
        spellings = [without_price(line.text), *([item.name] if alone else ())]
        for fit in dict.fromkeys((Fit.CONTENT, worst)):
            for name in spellings:
                if entries := self.planner.find(name, faction, fit):
                    if fit is not Fit.CONTENT:
                        self._remarks.read_as(name, entries[0].name)
                    return item, entries
        return item, []
