"""The right-hand pane: a datasheet, a detachment, the ledger of unlocks or the overview."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import SlotView
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.layouts import Card, column
from armybuilder.gui.widgets.painting import after_paint
from armybuilder.present.rows import Row

if TYPE_CHECKING:
    from armybuilder.gui.editor.other_pages import RowsView, Strip
    from armybuilder.gui.overview.pane import OverviewPane
    from armybuilder.gui.sheet.pane import SheetPane


class DetailPane(Card):
    """Each page is made when it is first shown."""

    control_requested = Signal(int, object)
    slot_chosen = Signal(int, str, QPoint)
    detachment_wanted = Signal()
    rule_requested = Signal(str)
    foreseen = Signal(object)

    def __init__(self, cursor: Cursor, parent: QWidget) -> None:
        super().__init__(parent=parent)
        self._cursor = cursor
        self._shown_id: int | None = 0  # No record has this id.
        self._pages = QStackedWidget(self)
        self._column = column(self._pages, spacing=0, margins=(1, 0, 1, Space.XS), grow=self._pages)
        self.setLayout(self._column)
        self.setMinimumWidth(340)

    @cached_property
    def sheet(self) -> "SheetPane":
        from armybuilder.gui.sheet.pane import SheetPane

        pane = SheetPane(self._cursor.document, self._pages)
        pane.rule_requested.connect(self.rule_requested)
        pane.foreseen.connect(self.foreseen)
        self._pages.addWidget(pane)
        return pane

    @cached_property
    def rows(self) -> "RowsView":
        from armybuilder.gui.editor.other_pages import RowsView

        view = RowsView()
        view.list.chosen.connect(self._choose)
        self._pages.addWidget(view)
        return view

    @cached_property
    def strip(self) -> "Strip":
        from armybuilder.gui.editor.other_pages import Strip

        self._column.addWidget(strip := Strip(self._cursor))
        return strip

    @cached_property
    def overview(self) -> "OverviewPane":
        from armybuilder.gui.overview.pane import OverviewPane

        pane = OverviewPane()
        pane.control_requested.connect(self.control_requested)
        self._pages.addWidget(pane)
        return pane

    def refresh(self) -> None:
        """A new page follows a frame behind, so that the army shows at once."""
        if self._cursor.id == self._shown_id:
            self.catch_up()
        else:
            after_paint(self, self.catch_up)

    def catch_up(self) -> None:
        cursor = self._cursor
        self._shown_id = cursor.id
        if unit := cursor.unit:
            if self.sheet is not self._pages.currentWidget():
                self.strip.hide()
                self._pages.setCurrentWidget(self.sheet)
            self.sheet.show_unit(unit.id)
            return
        if self._shows_rows:
            self.rows.show_selected(cursor)
            self._pages.setCurrentWidget(self.rows)
        else:
            self.overview.show_report(cursor.report)
            self._pages.setCurrentWidget(self.overview)
        self.strip.show_selected()

    def take_focus(self) -> None:
        self.catch_up()
        if self._cursor.unit:
            self.sheet.focus_options()
        else:
            (self.rows.list if self._shows_rows else self.overview.upgrades).setFocus()

    def start_renaming(self) -> None:
        self.catch_up()
        if self._cursor.unit:
            self.sheet.rename()
        elif self._cursor.movable:
            self.strip.name.setFocus()
            self.strip.name.selectAll()

    def find_option(self) -> None:
        self.catch_up()
        self.sheet.find_option()

    @property
    def _shows_rows(self) -> bool:
        return bool(self._cursor.force) or self._cursor.page == "ledger"

    def _choose(self, chosen: Row) -> None:
        match chosen.value:
            case SlotView(category=category):
                self.slot_chosen.emit(self._shown_id, category, self.rows.list.below(chosen.key))
            case int(force_id):
                self._cursor.select(force_id)
            case str(rule):
                self.rule_requested.emit(rule)
            case _:
                self.detachment_wanted.emit()
