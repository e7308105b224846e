"""Asks where a unit should go, or what should fill a slot; and keeps the clipboard."""

from collections.abc import Collection
from functools import partial
from typing import ClassVar

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from armybuilder.app.editing import arranging, benching, copying
from armybuilder.app.editing.arranging import Placement
from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import UnitOffer
from armybuilder.files.errors import InputError
from armybuilder.gui.widgets.messages import show_error
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.present.editor.homes import home_rows, lock_everywhere, slot_rows
from armybuilder.present.wording import title_of


class Placer:
    # Shared by every open list. It counts only while its text is still on the clipboard.
    _copied: ClassVar[copying.Copied | None] = None

    def __init__(self, cursor: Cursor, parent: QWidget) -> None:
        self._cursor, self._parent = cursor, parent
        self.show_hidden = False

    def add(self, offer: UnitOffer, at: QPoint) -> None:
        if not arranging.add_where_it_fits(self._cursor, offer):
            self._ask_for_home(arranging.new_unit(self._cursor, offer), at)

    def move(self, at: QPoint) -> None:
        if (unit := self._cursor.unit) and self._cursor.movable:
            together = all(each.force_id == unit.force_id for each in self._cursor.units)
            leaving = unit.force_id if together else 0
            self._ask_for_home(arranging.moved_units(self._cursor), at, leaving)

    def field(self, unit_ids: Collection[int], at: QPoint) -> None:
        """Brings units back from the bench."""
        first, *more = placements = benching.returning(self._cursor, unit_ids)
        try:
            if more:
                arranging.place_each(self._cursor, placements)
            elif not arranging.place_where_it_fits(self._cursor, first):
                self._ask_for_home(first, at)
        except InputError as error:
            show_error(self._parent, "They cannot be brought back yet", str(error))

    def fill_slot(self, force_id: int, category: str, at: QPoint) -> None:
        cursor, report = self._cursor, self._cursor.report
        force = report.force(force_id)
        assert force
        slot = next(slot for slot in force.slots if slot.category == category)

        def add(offer: UnitOffer) -> None:
            arranging.place(cursor, arranging.new_unit(cursor, offer), force_id)

        rows = slot_rows(report, force, slot, self.show_hidden)
        Picker(self._parent, f"{slot.role} for {title_of(force)}", rows, at, add)

    def copy(self) -> None:
        if copied := copying.copy(self._cursor):
            Placer._copied = copied
            QGuiApplication.clipboard().setText(copied.text)

    def cut(self) -> None:
        self.copy()
        arranging.remove(self._cursor, "Cut")

    def paste(self, at: QPoint) -> bool:
        """False if the clipboard holds neither a unit nor a detachment."""
        copied = Placer._copied
        if copied is None or copied.text != QGuiApplication.clipboard().text():
            return False
        try:
            if homeless := copying.paste(self._cursor, copied):
                self._ask_for_home(homeless, at)
        except InputError as error:
            show_error(self._parent, f"{copied.name} cannot be pasted here", str(error))
        return True

    def _ask_for_home(self, placement: Placement, at: QPoint, leaving: int | None = None) -> None:
        report, key, faction_id = self._cursor.report, placement.key, placement.faction_id
        rows = home_rows(report, key, faction_id, leaving)
        if leaving is not None:
            title = f"{placement.label} to"
        elif locked := lock_everywhere(report, key, faction_id):
            title = f"{placement.name} {locked}"
        else:
            title = f"No detachment has a free slot for {placement.name}"
        Picker(self._parent, title, rows, at, partial(arranging.place, self._cursor, placement))
