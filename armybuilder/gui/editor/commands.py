"""What the player can do to units and detachments, each as one undo step."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from PySide6.QtGui import QGuiApplication

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import DetachmentOffer, DetachmentView, SettingView, edits
from armybuilder.gui.editor.cursor import Cursor
from armybuilder.present.editor.wording import title_of
from armybuilder.roster.model import Force, Roster, Selection
from armybuilder.roster.tree import find_force, find_selection

# Puts a unit in the force with the given id, and says which id the unit then has.
Placement = Callable[[Roster, int], tuple[Roster, int]]


class Copied(NamedTuple):
    text: str
    name: str
    faction_id: str
    faction: str
    record: Selection | Force
    parent_key: str | None


class Commands:
    # Shared by every open list. It counts only while its text is still on the clipboard.
    _copied: ClassVar[Copied | None] = None

    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.document = cursor.document

    @property
    def movable(self) -> bool:
        """Settings, and the force that stands for the army, stay where they are."""
        record = self.cursor.record
        if isinstance(record, DetachmentView):
            return not record.is_army or record.id != self.document.report.forces[0].id
        return record is not None and not isinstance(record, SettingView)

    @classmethod
    def copied(cls) -> Copied | None:
        held = cls._copied
        return held if held and held.text == QGuiApplication.clipboard().text() else None

    def new_unit(self, key: str) -> Placement:
        return lambda roster, force_id: (
            edits.add_unit(roster, self.document.catalogue, force_id, key),
            edits.next_id(roster),
        )

    def pasted_unit(self, unit: Selection) -> Placement:
        return lambda roster, force_id: (
            edits.paste_unit(roster, self.document.catalogue, force_id, unit),
            edits.next_id(roster),
        )

    def moved_unit(self, unit_id: int, before: int | None = None) -> Placement:
        return lambda roster, force_id: (
            edits.move_unit(roster, self.document.catalogue, unit_id, force_id, before),
            unit_id,
        )

    def place(self, label: str, placement: Placement, home: int | DetachmentOffer) -> None:
        """`home` is a force of the list, or one to add first."""
        roster = self.document.roster
        if isinstance(home, DetachmentOffer):
            roster, home = self._with_force(home), edits.next_id(roster)
        self._commit(label, *placement(roster, home))

    def add_detachment(self, offer: DetachmentOffer) -> None:
        force_id = edits.next_id(self.document.roster)
        roster = edits.add_primary(self._with_force(offer), self.document.catalogue, force_id)
        self._commit(f"Add {offer.name}", roster, force_id)

    def duplicate(self) -> None:
        if self.movable and (record := self.cursor.record) and record.id:
            roster = self.document.roster
            doubled = edits.duplicate(roster, self.document.catalogue, record.id)
            self._commit(f"Duplicate {title_of(record)}", doubled, edits.next_id(roster))

    def remove(self, verb: str = "Remove") -> None:
        if self.movable and (record := self.cursor.record) and record.id:
            roster = edits.remove(self.document.roster, self.document.catalogue, record.id)
            self.document.apply(f"{verb} {title_of(record)}", lambda _: roster)

    def shift(self, places: int) -> None:
        """Moves the unit up (-1) or down (1) among those of its role."""
        unit, force = self.cursor.unit, self.cursor.force
        if not (self.movable and unit and force and force.id):
            return
        peers: list[int | None] = [peer.id for peer in force.units if peer.role == unit.role]
        target = peers.index(unit.id) + places
        if 0 <= target < len(peers):
            peers.remove(unit.id)
            before = [*peers, None][target]
            self.place(f"Move {title_of(unit)}", self.moved_unit(unit.id, before), force.id)

    def copy(self) -> None:
        view, force, roster = self.cursor.record, self.cursor.force, self.document.roster
        if not (self.movable and view and view.id and force):
            return
        record = find_force(roster, view.id) or find_selection(roster, view.id)
        assert record
        parent_id = view.parent_id if isinstance(view, DetachmentView) else None
        parent = find_force(roster, parent_id) if parent_id else None
        text = f"{title_of(view)} [{show_number(view.points)} pts]"
        parent_key = parent.key if parent else None
        Commands._copied = Copied(
            text, title_of(view), force.faction_id, force.faction, record, parent_key
        )
        QGuiApplication.clipboard().setText(text)

    def cut(self) -> None:
        self.copy()
        self.remove("Cut")

    def paste_force(self, copied: Copied, force: Force) -> None:
        roster = self.document.roster
        same = (f for f in self.document.report.forces if f.faction_id == copied.faction_id)
        parents = (f.id for f in same if f.key == copied.parent_key)
        pasted = edits.paste_force(roster, self.document.catalogue, next(parents, None), force)
        self._commit(f"Paste {copied.name}", pasted, edits.next_id(roster))

    def _with_force(self, offer: DetachmentOffer) -> Roster:
        roster, catalogue = self.document.roster, self.document.catalogue
        if offer.joins:
            return edits.add_detachment(roster, catalogue, offer.key, offer.faction_id)
        return edits.add_force(roster, catalogue, offer.key, offer.parent_id, offer.faction_id)

    def _commit(self, label: str, roster: Roster, selected: int) -> None:
        # Selecting first lets every pane update once.
        before, self.cursor.id = self.cursor.id, selected
        self.document.apply(label, lambda _: roster)
        self.cursor.select(before if self.document.refusal else selected)
