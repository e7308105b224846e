"""Choosing a Provenance, or the like, while seeing what it would do to this army."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QFrame, QTextBrowser, QWidget

from armybuilder.app.document import Document
from armybuilder.catalogue.english import lower_first
from armybuilder.engine import Choice, Report, SettingView, evaluate
from armybuilder.gui import theme
from armybuilder.gui.richtext.style import style_sheet
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import SearchField
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, column, resize_within_screen, row
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.editor.choices import (
    enabling_fix,
    place_rows,
    taken,
    with_choice_at,
)
from armybuilder.present.editor.impact import choice_page

_PREVIEW_DELAY_MS = 30


class ChoiceDialog(QDialog):
    def __init__(
        self, document: Document, setting: SettingView, place: int, title: str, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._setting, self._place = document, setting, place
        self.list = RowList(title, keeps_selection=True, wrap=True)
        self.search = SearchField("Search", self.list)
        self.preview = QTextBrowser(openLinks=False)
        self.preview.setAccessibleName("What it would do to this army")
        self.preview.setFrameShape(QFrame.Shape.NoFrame)
        self.preview.viewport().setAutoFillBackground(False)
        self.preview.document().setDocumentMargin(Space.L)
        self.preview.document().setIndentWidth(Space.L)
        self.take = Button("Take", self._take, kind="primary")
        self.take_with_fix = Button("", self._take_with_fix, kind="primary")
        self.take_anyway = Button("Take it alone", self._take)
        self.take_with_fix.hide()
        self.take_anyway.hide()
        self._timer = QTimer(self, singleShot=True, interval=_PREVIEW_DELAY_MS)
        self._timer.timeout.connect(self._show_preview)
        theme.signals().changed.connect(self._moved)
        self._lay_out(title)
        self.search.textChanged.connect(self._search)
        self.list.moved_to.connect(self._moved)
        self._fill()
        held = taken(setting)
        self.list.set_current(held[place].path if place < len(held) else self.list.rows[0].key)
        self._moved()

    def _lay_out(self, title: str) -> None:
        search = column(self.search, margins=(Space.S, Space.S, Space.S, 0))
        choices = Card(column(search, self.list, margins=(1, 1, 1, Space.XS)))
        choices.setFixedWidth(400)
        panes = row(choices, Card(column(self.preview, margins=1)), spacing=Space.M)
        cancel = Button("Cancel", self.reject)
        buttons = row(STRETCH, cancel, self.take_anyway, self.take, self.take_with_fix)
        parts = (Label(title, "title"), panes, buttons)
        self.setLayout(column(*parts, spacing=Space.M, margins=Space.L, grow=panes))
        resize_within_screen(self, 940, 600)
        self.list.enter_pressed.connect(self._take_as_offered)
        self.list.double_clicked.connect(self._take_as_offered)
        self.search.returnPressed.connect(self._take_as_offered)
        self.search.setFocus()

    def _fill(self) -> None:
        self.list.set_rows(place_rows(self._setting, self._place, self.search.matches))

    def _search(self) -> None:
        self._fill()
        self.list.set_current(self.list.rows[0].key if self.list.rows else None)
        self._moved()

    def _moved(self) -> None:
        self.take.setEnabled(self.list.current is not None)
        self._timer.start()

    @property
    def _choice(self) -> Choice | None:
        current = self.list.current
        return current.value if current else None

    def _after(self) -> Report:
        report = self._document.report
        roster = with_choice_at(report, self._setting, self._place, self._choice)
        return evaluate(roster, report.catalogue)

    def _show_preview(self) -> None:
        self._timer.stop()
        choice, after = self._choice, self._after()
        fix = enabling_fix(after, self._setting.id) if choice else None
        self.take.setText(f"Take {choice.name}" if choice else "Take none")
        self.take.setVisible(fix is None)
        self.take_anyway.setVisible(fix is not None)
        self.take_with_fix.setVisible(fix is not None)
        if fix:
            label = fix.label
            self.take_with_fix.setText(f"Take it and {lower_first(label)}")
        self.preview.document().setDefaultStyleSheet(style_sheet())
        page = choice_page(choice, self._document.report, after)
        self.preview.setHtml(page if self.list.current else "")

    def _take_as_offered(self) -> None:
        if self.list.current:
            self._show_preview()
            self._take_with_fix()

    def _take(self) -> None:
        self._apply(self._after())

    def _take_with_fix(self) -> None:
        after = self._after()
        fix = enabling_fix(after, self._setting.id)
        self._apply(evaluate(fix.roster, after.catalogue) if fix else after)

    def _apply(self, after: Report) -> None:
        self._timer.stop()
        self._document.apply(f"Change {self._setting.name}", lambda _: after.roster)
        self.accept()
