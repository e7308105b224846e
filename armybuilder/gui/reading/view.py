"""The reading view: what the phone page has, beside a list of its contents."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from armybuilder.app.commands import COMMANDS
from armybuilder.engine import Report
from armybuilder.gui.reading.page import ReadingPage
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.commands import key_text, run_command
from armybuilder.gui.widgets.fields import SearchField
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.contents import contents
from armybuilder.present.rows import Row

_SIDE_WIDTH = 300


class ReadingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._report: Report | None = None
        self._army: Briefing | None = None
        self.page = ReadingPage()
        self.contents = RowList("Contents")
        self.search = SearchField("Search units, weapons and rules", self.contents)
        edit = f"Edit ({key_text(COMMANDS['read'])})"
        self.edit_button = Button(edit, lambda: run_command(self, "read"), icon="edit")
        self.back_button = Button("Back", self.page.go_back, kind="quiet", icon="back")
        self.back_button.setShortcut(QKeySequence.StandardKey.Back)
        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        buttons = row(self.edit_button, STRETCH, self.back_button)
        side.setLayout(
            column(buttons, self.search, self.contents, margins=Space.M, grow=self.contents)
        )
        self.setLayout(row(side, self.page, spacing=0, grow=self.page))
        self.setFocusProxy(self.contents)
        self.page.backwardAvailable.connect(self.back_button.setEnabled)
        self.search.textChanged.connect(self._list_contents)
        self.contents.moved_to.connect(self._go_to)
        self.contents.chosen.connect(self._go_to)

    def show_report(self, report: Report) -> None:
        if report is not self._report:
            self._report, self._army = report, Briefing(report, statuses=True)
            self.page.show_army(self._army)
            self._list_contents()

    def show_unit(self, unit_id: int | None) -> None:
        """The first unit stands right under the army's verdict and problems, so those show."""
        keys = {unit.id: unit.key for unit in self._army.units.values()} if self._army else {}
        key = keys[unit_id] if unit_id and unit_id in list(keys)[1:] else "army"
        self.contents.set_current(key)
        self.page.go_to(key)

    def _list_contents(self) -> None:
        if self._army:
            self.contents.set_rows(contents(self._army, self.search.text()))

    def _go_to(self, chosen: Row) -> None:
        self.page.go_to(str(chosen.key))
