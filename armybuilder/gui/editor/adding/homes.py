"""Finding a slot for a unit, and units for a slot."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from armybuilder.engine import DetachmentView, Report
from armybuilder.gui.editor.commands import Commands, Placement
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.present.editor.offers import detachment_row, unit_row
from armybuilder.present.editor.wording import capitalised, title_of
from armybuilder.present.rows import Row, heading, remark


class Homes:
    def __init__(self, commands: Commands, parent: QWidget) -> None:
        self._commands, self._cursor, self._parent = commands, commands.cursor, parent
        self.show_hidden = False

    @property
    def _report(self) -> Report:
        return self._cursor.document.report

    @property
    def _faction_id(self) -> str:
        force = self._cursor.force or next(iter(self._report.forces), None)
        return force.faction_id if force else ""

    def place(
        self, verb: str, name: str, key: str, placement: Placement, at: QPoint, faction_id: str = ""
    ) -> None:
        """In the selected detachment if it fits, else the first where it does, else ask."""
        selected = self._cursor.force
        homes = sorted(self._report.homes(key), key=lambda home: home is not selected)
        faction_id = faction_id or self._faction_id
        homes = [home for home in homes if home.faction_id == faction_id]
        label = f"{verb} {name}"
        if homes and homes[0].id:
            self._commands.place(label, placement, homes[0].id)
        else:
            rows = [
                *self._new_homes(label, key, placement, faction_id),
                *self._anyway(label, placement, faction_id, ()),
            ]
            Picker(self._parent, f"No detachment has a free slot for {name}", rows, at)

    def offer_move(self, at: QPoint) -> None:
        if not ((unit := self._cursor.unit) and self._commands.movable):
            return
        label, placement = f"Move {title_of(unit)}", self._commands.moved_unit(unit.id)
        faction_id = self._faction_id
        homes = [home for home in self._report.homes(unit.key) if home.faction_id == faction_id]
        homes = [home for home in homes if home.id != unit.force_id]
        rows = [heading("With a free slot")] if homes else []
        rows += [self._home_row(label, placement, home) for home in homes]
        rows += self._new_homes(label, unit.key, placement, faction_id)
        rows += self._anyway(
            label, placement, faction_id, (unit.force_id, *(home.id for home in homes))
        )
        Picker(self._parent, f"{label} to", rows or [remark("There is nowhere else.")], at)

    def offer_for_slot(self, force_id: int, category: str, at: QPoint) -> None:
        force = self._report.force(force_id)
        assert force
        slot = next(slot for slot in force.slots if slot.category == category)
        offers = [
            offer
            for offer in self._report.unit_offers(force_id)
            if offer.category == category and (self.show_hidden or not offer.hidden)
        ]
        rows = [remark(f"This slot {slot.restriction}.")] if slot.restriction else []
        for offer in sorted(offers, key=lambda offer: bool(offer.locked)):
            added = self._commands.new_unit(offer.key)
            act = partial(self._commands.place, f"Add {offer.name}", added, force_id)
            rows.append(unit_row(offer, act))
        if not offers:
            rows.append(remark(capitalised(f"{force.faction} has no unit for this slot.")))
        Picker(self._parent, f"{slot.role} for {title_of(force)}", rows, at)

    def _new_homes(
        self, label: str, key: str, placement: Placement, faction_id: str
    ) -> Iterator[Row]:
        if offers := [o for o in self._report.new_homes(key) if o.faction_id == faction_id]:
            yield heading("In a new detachment")
        for offer in offers:
            act = partial(self._commands.place, label, placement, offer)
            yield detachment_row(offer, act, with_kind=True)

    def _anyway(
        self, label: str, placement: Placement, faction_id: str, but: tuple[int | None, ...]
    ) -> Iterator[Row]:
        """An illegal step may be on the way to a legal list."""
        forces = self._report.detachments or self._report.forces
        if others := [
            force for force in forces if force.faction_id == faction_id and force.id not in but
        ]:
            yield heading("Without a slot, for now")
        for force in others:
            yield self._home_row(label, placement, force)

    def _home_row(self, label: str, placement: Placement, force: DetachmentView) -> Row:
        assert force.id
        act = partial(self._commands.place, label, placement, force.id)
        return Row(force.id, title_of(force), ", ".join(map(title_of, force.units[:3])), value=act)
