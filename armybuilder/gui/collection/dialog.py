"""The collection: the models owned, and what the list in front asks of them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QStackedLayout, QTabBar, QWidget

from armybuilder.app.collecting import Shelf, shelf
from armybuilder.engine import Report
from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.folders import collection_file
from armybuilder.gui import theme
from armybuilder.gui.collection.changes import CHANGES
from armybuilder.gui.collection.models import ModelsPage
from armybuilder.gui.collection.versions import VersionsDialog
from armybuilder.gui.community.parts import Table
from armybuilder.gui.dialogs.files import ask_to_save
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, column, resize_within_screen, row
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.gui.widgets.notices import Banners
from armybuilder.present.collection.lists import headline, packing_list, to_do_list
from armybuilder.present.collection.stock import Need, Stock
from armybuilder.roster.collection import Collection
from armybuilder.storage.collection import change_collection
from armybuilder.storage.saving import replace_file
from armybuilder.storage.settings import Settings

_FIGURES = ("Needed", "To buy", "To build", "To paint")
_COLUMNS = {"Model": 220, "Weapons": 280, **dict.fromkeys(_FIGURES, 76)}


class CollectionDialog(QDialog):
    """Each change is saved as it is made."""

    def __init__(self, parent: QWidget, settings: Settings, report: Report | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Collection")
        self._settings, self._report, self._shelf = settings, report, Shelf()
        self.banners, self._status = Banners(), ElidedLabel("", "small", "muted")
        self.models = ModelsPage(self._change)
        self.needs = Table("This list", _COLUMNS, "The list has no models yet.", _FIGURES)
        self.needs.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.needs.itemSelectionChanged.connect(self._offer_owning)
        self._listed: list[Need] = []
        self.packing = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.packing.setAccessibleName("Packing list")
        self._headline = Label("", "strong")
        self._owning = (
            Button("", partial(self._own_all, False)),
            Button("", partial(self._own_all, True)),
        )
        self._versions = Button("Earlier versions…", self._show_versions, kind="quiet")
        self.tabs, self._pages = QTabBar(drawBase=False, expanding=False), QStackedLayout()
        self.tabs.setFont(theme.font("strong"))
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        if report:
            self._add_list_pages()
        self._add_page("My models", self.models)
        foot = row(self._versions, self._status, Button("Close", self.accept), grow=self._status)
        parts = (self.tabs, self.banners, self._pages, foot)
        self.setLayout(column(*parts, spacing=Space.M, margins=Space.L, grow=self._pages))
        resize_within_screen(self, 880, 640)
        self.finished.connect(self.deleteLater)
        self._show()

    def changeEvent(self, event: QEvent) -> None:
        """The file may have been edited by hand meanwhile."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and shelf() != self._shelf:
            self._show()

    def _add_list_pages(self) -> None:
        to_do, packing = QWidget(), QWidget()
        note = Label("What is to buy is also counted as to build and to paint.", "small", "muted")
        buttons = row(*self._owning, STRETCH, *self._ways_out("Still to do", to_do_list))
        to_do.setLayout(column(row(self._headline, STRETCH, note), self.needs, buttons))
        buttons = row(STRETCH, *self._ways_out("Packing list", packing_list))
        packing.setLayout(column(self.packing, buttons))
        self._add_page("This list", to_do)
        self._add_page("Packing list", packing)

    def _add_page(self, title: str, page: QWidget) -> None:
        self._pages.addWidget(page)
        self.tabs.addTab(title)

    def _ways_out(self, name: str, write: Callable[[Stock], str]) -> tuple[Button, Button]:
        def copy() -> None:
            QGuiApplication.clipboard().setText(write(self._stock(self._shelf.collection)))
            self._status.setText("Copied.")

        def save(path: Path) -> None:
            text = write(self._stock(self._shelf.collection))
            try:
                notes = replace_file(path, text.encode(errors="replace"))
            except WriteError as error:
                show_error(self, "It was not saved", error)
            else:
                self._status.setText(" ".join((f"Saved {path.name}.", *notes)))

        asking = (self, self._settings, "Save as", Path(f"{name}.txt"), {".txt": "Text"}, save)
        return Button("Save as…", partial(ask_to_save, *asking)), Button("Copy", copy, icon="copy")

    def _stock(self, collection: Collection) -> Stock:
        assert self._report
        return Stock(self._report, collection)

    def _show(self) -> None:
        self._shelf = now = shelf()
        if now.fault:
            text = (
                f"{now.fault}. The file is left as it is: mend it, or move it away to start again."
            )
            self.banners.post("fault", text, "danger", {"Open the file": self._open_file})
        else:
            self.banners.withdraw("fault")
        for widget in (self.models, self.needs, self._versions):
            widget.setEnabled(not now.fault)
        self.models.show_collection(now.collection)
        if self._report:
            self._show_list(self._stock(now.collection))
        CHANGES.happened.emit()

    def _show_list(self, stock: Stock) -> None:
        self._headline.setText("" if self._shelf.fault else headline(stock))
        self.packing.setPlainText(packing_list(stock))
        self.needs.clear()
        self._listed = list(stock.needs.values())
        for kind, _, *counts in self._listed:
            figures = (str(count) if count else "–" for count in counts)
            self.needs.add_row([kind.name, ", ".join(kind.weapons) or "Standard", *figures])
        self._offer_owning()

    def _selected(self) -> list[Need]:
        return [self._listed[at] for at in sorted({i.row() for i in self.needs.selectedIndexes()})]

    def _offer_owning(self) -> None:
        needs = [] if self._shelf.fault else self._selected() or self._listed
        which = "the selected" if self._selected() else "all these"
        plain, painted = self._owning
        plain.setText(f"I own {which}")
        plain.setEnabled(any(need.to_buy for need in needs))
        painted.setText(f"I own {which}, painted")
        painted.setEnabled(any(need.to_paint for need in needs))

    def _own_all(self, painted: bool) -> None:
        only = [need.kind for need in self._selected()]
        self._change(lambda old: self._stock(old).with_all_owned(painted, only))

    def _change(self, change: Callable[[Collection], Collection]) -> None:
        try:
            notes = change_collection(change)
        except (InputError, WriteError) as error:
            show_error(self, "Your collection was not changed", error)
        else:
            self._status.setText(" ".join(notes) or f"Saved in {collection_file()}")
        self._show()

    def _show_versions(self) -> None:
        VersionsDialog(self, lambda earlier: self._change(lambda _: earlier)).open()

    def _open_file(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(collection_file())):
            ask(self, "Your collection's file", str(collection_file()), {"OK": None})
