"""The public Python API: load data, read a list, edit it, evaluate it, export it.

Everything else in the package is internal, and may change in any release.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from armybuilder.app import starting
from armybuilder.app.batch.binding import UNTITLED, write_binder
from armybuilder.app.batch.checking import CheckedList, check_lists, with_teams
from armybuilder.app.data import game_data
from armybuilder.app.data.game_data import bundled_data
from armybuilder.app.data.list_data import at_event, for_allies, with_our_rules
from armybuilder.app.exporting import export_list
from armybuilder.app.names import named
from armybuilder.app.opening import open_list, open_text
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Choice, ChoiceGroup, Control, Report, Verdict, edits
from armybuilder.engine import evaluate as _evaluate
from armybuilder.files.errors import InputError, WriteError
from armybuilder.outputs.pdf.options import Layout, Paper, PrintOptions, default_paper
from armybuilder.outputs.text.styles import Style
from armybuilder.outputs.text.writing import write_text
from armybuilder.present.comparing.difference import Difference, difference
from armybuilder.present.comparing.snapshot import snapshot_of
from armybuilder.present.play.binder import Enclosure
from armybuilder.roster.model import Roster
from armybuilder.sources.linking.joining import fitted

if TYPE_CHECKING:
    from armybuilder.app.events.rules import Rules

__all__ = [
    "ArmyList",
    "Catalogue",
    "Event",
    "InputError",
    "Report",
    "Verdict",
    "WriteError",
    "diff",
    "export_lists",
    "load_data",
    "new_list",
    "read_event",
    "read_list",
    "read_text",
]


class Event:
    """An organiser's rules. While it has `mistakes`, no list passes."""

    def __init__(self, rules: "Rules") -> None:
        self._rules = rules
        self.name, self.points = rules.event.name, rules.event.points
        self.mistakes = rules.event.mistakes

    def check(self, *paths: str | os.PathLike[str]) -> list[CheckedList]:
        """Files and folders, as `armybuilder check --event` does."""
        return list(with_teams(check_lists(paths, rules=self._rules), self._rules.file))


class ArmyList:
    """A list on its data. No edit is refused for being illegal: see `evaluate`."""

    def __init__(self, roster: Roster, data: Catalogue, notes: tuple[str, ...] = ()) -> None:
        self._roster = roster
        self._data = data
        self.notes = notes  # What reading it brought to light, such as prices that have changed.

    def evaluate(self) -> Report:
        return _evaluate(self._roster, self._data)

    @property
    def fingerprint(self) -> str:
        return snapshot_of(self.evaluate()).fingerprint

    def set_event(self, event: Event | None) -> None:
        """Holds it to the event's rules, points and data; or frees it of its own event."""
        rules = event._rules if event else None
        data = rules.data if rules else self._data
        report = at_event(self.evaluate(), rules.event if rules else None, data)
        self._roster, self._data = report.roster, report.catalogue

    def add_allies(
        self, faction: str, detachment: str = "Allied Detachment", data: Catalogue | None = None
    ) -> int:
        """Adds another faction's detachment, from `data` or the installed set. Returns its id."""
        linked = for_allies(self._data, data)
        chosen = linked.faction_named(faction) or named(
            faction, linked.factions.values(), "a faction"
        )
        roster = fitted(self._roster, linked)
        offered = edits.detachments_for(roster, linked, chosen.id)
        wanted = detachment.casefold()
        alike = (each for each in offered if each.name.casefold().rpartition(" - ")[2] == wanted)
        entry = next(alike, None) or named(detachment, offered, f"a detachment of {chosen.name}")
        self._roster, self._data = edits.add_detachment(roster, linked, entry.id, chosen.id), linked
        return edits.next_id(roster)

    def choose(self, setting: str, names: Sequence[str]) -> None:
        """Sets an army-wide choice, such as the "Provenance" of Militia allies."""
        self._roster = starting.with_choices(self._roster, self._data, {setting: names})

    def add_detachment(self, name: str) -> int:
        """Returns its id."""
        offer = named(name, self.evaluate().detachment_offers, "a detachment of this army")
        new = edits.next_id(self._roster)
        self._roster = edits.add_force(
            self._roster, self._data, offer.key, offer.parent_id, offer.faction_id
        )
        return new

    def add_unit(self, name: str, detachment: int | None = None) -> int:
        """Adds it with its defaults, to the first detachment unless told. Returns its id."""
        report = self.evaluate()
        forces = sorted(report.detachments, key=lambda force: force.is_army)
        force = next((force for force in forces if detachment in (None, force.id)), None)
        if force is None or force.id is None:
            raise InputError("the list has no such detachment")
        offers = sorted(report.unit_offers(force.id), key=lambda offer: not offer.has_slot)
        offer = named(name, offers, f"a unit of {force.faction}")
        new = edits.next_id(self._roster)
        self._roster = edits.add_unit(self._roster, self._data, force.id, offer.key)
        return new

    def set_count(self, unit: int, names: Sequence[str], count: int) -> None:
        """`names` lead to a model, ["Fire Team"], or an option, ["Fire Team", "Autocannon"]."""
        report = self.evaluate()
        if (view := report.unit(unit)) is None:
            raise InputError("the list has no such unit")
        controls, holder, path = report.sheet(unit), view.name, None
        for name in [names] if isinstance(names, str) else names:
            choice = named(name, _choices(controls), f"a model or option of {holder}")
            controls, holder, path = choice.controls, choice.name, choice.path
        if path is None:
            raise InputError("name a model or an option")
        self._roster = edits.set_count(self._roster, self._data, unit, path, count)

    def remove(self, unit_or_detachment: int) -> None:
        report = self.evaluate()
        if not (report.unit(unit_or_detachment) or report.force(unit_or_detachment)):
            raise InputError("the list has no such unit or detachment")
        self._roster = edits.remove(self._roster, self._data, unit_or_detachment)

    def as_text(self, short: bool = False, style: str | None = None) -> str:
        """`style` is "full", "compact" (which `short` also gives), "markdown" or "opponent"."""
        usual = Style.COMPACT if short else Style.FULL
        return write_text(self.evaluate(), named(style, Style, "a style") if style else usual)

    def export(
        self,
        path: str | os.PathLike[str],
        layout: str = "roster",
        paper: str | None = None,
        style: str | None = None,
    ) -> tuple[str, ...]:
        """Writes .pdf, .html, .txt, .md, .army, .ros or .rosz, by the ending. Returns warnings."""
        options = PrintOptions(
            layout=named(layout, Layout, "a layout"),
            paper=named(paper, Paper, "a paper size") if paper else default_paper(),
        )
        text_style = named(style, Style, "a style") if style else None
        return export_list(self.evaluate(), path, options, text_style).warnings


def load_data(path: str | os.PathLike[str] | None = None) -> Catalogue:
    """A folder or zip of datasheets or community files; by default, the bundled datasheets."""
    return bundled_data() if path is None else game_data.load_data(path)


def new_list(
    name: str,
    limit: int | None = None,
    choices: Mapping[str, Sequence[str]] | None = None,
    data: Catalogue | None = None,
    faction: str | None = None,
) -> ArmyList:
    """It starts with its Primary Detachment. `choices` is like {"Allegiance": ["Loyalist"]}."""
    data = data or load_data()
    faction_id = named(faction, data.factions.values(), "a faction").id if faction else None
    data = with_our_rules(data)
    return ArmyList(starting.new_list(data, name, limit, faction_id, choices), data)


def read_list(path: str | os.PathLike[str], data: Catalogue | None = None) -> ArmyList:
    """Any file that `armybuilder check` reads."""
    opened = open_list(path, data)
    return ArmyList(opened.roster, opened.catalogue, opened.notes)


def read_text(text: str, data: Catalogue | None = None) -> ArmyList:
    opened = open_text(text, data)
    return ArmyList(opened.roster, opened.catalogue, opened.notes)


def read_event(path: str | os.PathLike[str], data: Catalogue | None = None) -> Event:
    from armybuilder.app.events.rules import read_rules

    return Event(read_rules(path, data))


def diff(before: ArmyList, after: ArmyList) -> Difference:
    """False if the lists are the same; as text, what changed."""
    return difference(snapshot_of(before.evaluate()), snapshot_of(after.evaluate()))


def export_lists(
    lists: Iterable[ArmyList], path: str | os.PathLike[str], title: str = UNTITLED
) -> tuple[str, ...]:
    """One PDF of rosters, with a page of contents. Returns any warnings."""
    reports = (each.evaluate() for each in lists)
    enclosures = (Enclosure(r, r.roster.player, r.verdict.capitalize()) for r in reports)
    return write_binder(Path(path), enclosures, PrintOptions(paper=default_paper()), title)


def _choices(controls: Sequence[Control]) -> list[Choice]:
    choices = (
        choice
        for control in controls
        for choice in (control.choices if isinstance(control, ChoiceGroup) else (control,))
    )
    return sorted(choices, key=lambda choice: bool(choice.locked))
