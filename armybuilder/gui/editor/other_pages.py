"""What the right-hand pane shows while no unit is selected."""

from PySide6.QtWidgets import QWidget

from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import edits
from armybuilder.gui.sheet.header import icon_button
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.fields import TextField
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import Divider, column, row
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.typing import Typing
from armybuilder.present.editor.pages import detachment_page, ledger_page
from armybuilder.roster.model import Roster


class RowsView(QWidget):
    """The selected detachment, or else the ledger of unlocks."""

    def __init__(self) -> None:
        super().__init__()
        self.title = ElidedLabel("", "title")
        self.points = Label("", "title", figures=True)
        self.subtitle = Label("", tone="muted", wrap=True)
        self.list = RowList("Details", wrap=True)
        self.list.delegate.keep_pictures()
        top = column(
            row(self.title, self.points, grow=self.title),
            self.subtitle,
            spacing=2,
            margins=(Space.L, Space.M, Space.L, Space.XS),
        )
        rows = column(self.list, margins=(Space.XS, 0, 0, 0))
        self.setLayout(column(top, rows, spacing=0, grow=rows))

    def show_selected(self, cursor: Cursor) -> None:
        report, force = cursor.report, cursor.force
        page = detachment_page(report, force) if force else ledger_page(report)
        self.title.setText(page.title)
        self.points.setText(page.points)
        self.subtitle.setText(page.subtitle)
        self.list.setAccessibleName(page.title)
        self.list.set_rows(page.rows)


class Strip(QWidget):
    """The name and note of a detachment, or the note of the list."""

    def __init__(self, cursor: Cursor) -> None:
        super().__init__()
        self._cursor, self._shown_id = cursor, cursor.id
        self.name = TextField("Name", "Name this detachment", "edit")
        self.note = TextField("Note", icon="note")
        Typing(self.name, cursor.document, "Rename", self._named)
        Typing(self.note, cursor.document, "Change the note", self._noted)
        self._force_buttons = icon_button("duplicate"), icon_button("remove")
        buttons = row(*self._force_buttons, spacing=0)
        fields = row(self.name, self.note, buttons, margins=(Space.L, Space.S, Space.M, Space.XS))
        self.setLayout(column(Divider(), fields, spacing=0))

    def show_selected(self) -> None:
        cursor, force = self._cursor, self._cursor.force
        self._shown_id = cursor.id
        self.name.show_text(force.custom_name if force else "")
        self.note.show_text((force or cursor.report.roster).note)
        self.note.setPlaceholderText("Add a note" if force else "Add a note to the list")
        for widget in (self.name, *self._force_buttons):
            widget.setVisible(cursor.movable)
        self.show()

    def _named(self, roster: Roster, name: str) -> Roster:
        return edits.set_custom_name(roster, self._shown_id, name) if self._shown_id else roster

    def _noted(self, roster: Roster, note: str) -> Roster:
        return edits.set_note(roster, self._shown_id, note)
