"""The reference window: search on the left, a page with Back and Forward on the right."""

from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from armybuilder.app.data.allies import faction_groups
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.gui import theme
from armybuilder.gui.reference.entry_list import EntryList
from armybuilder.gui.reference.page_view import PageView
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button, IconButton
from armybuilder.gui.widgets.fields import Steering
from armybuilder.gui.widgets.labels import IconLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, Divider, column, row
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.reference.index import CLASSIC, Entry, entries_of, named, search
from armybuilder.present.reference.pages import rule_page, title, weapon_page
from armybuilder.present.reference.unit_page import unit_page
from armybuilder.present.richtext.explanations import linked_rule
from armybuilder.present.richtext.links import Link, Target

_SIZE = (1000, 660)
_LIST_WIDTH = 330
_WELCOME = title(
    "Reference", "Search for any rule, weapon or datasheet. Spelling need not be exact."
)
_CLASSIC_NOTICE = "From an older game: Warhammer 40,000, 3rd edition. No Heresy list uses it."


@dataclass
class _Visit:
    link: Link
    scroll: int = 0
    passing: bool = False  # Shown while typing, so the next page takes its place.


class ReferenceWindow(QWidget):
    """`faction_id` says whose datasheets to list first, where the data has several factions."""

    def __init__(
        self, catalogue: Catalogue, parent: QWidget | None = None, faction_id: str | None = None
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.catalogue = catalogue
        self._entries: list[Entry] = []
        self._visits: list[_Visit] = []
        self._at = -1
        self._listing = False
        self.setWindowTitle(f"Reference – {catalogue.info.name}")

        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the reference")
        self.search.addAction(
            theme.icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition
        )
        self.kind = QComboBox()
        self.kind.setAccessibleName("Kind of entry")
        self.faction = self._faction_picker(faction_id)
        self.list = EntryList()
        self.count = Label(style="small", tone="muted")
        self.back = IconButton("back", "Back", lambda: self._travel(-1))
        self.forward = IconButton("forward", "Forward", lambda: self._travel(1))
        self.scatter = Button("Scatter odds…", self._show_scatter, icon="target")
        self.print_card = Button("Print card…", self._print_card, icon="print")
        notice = Label(_CLASSIC_NOTICE, wrap=True)
        notice_row = row(IconLabel("warning", "warning"), notice, margins=Space.S, grow=notice)
        self.classic_notice = Card(notice_row, "warning_soft")
        self.page = PageView(lambda: catalogue.glossary)
        self._lay_out()
        self._connect()
        self._index(self._entries_of(self.faction.currentData()))
        self._show_visit()
        self.search.setFocus()
        self.resize(*_SIZE)

    @property
    def current(self) -> Link | None:
        return self._visits[self._at].link if self._visits else None

    def show_entry(self, name: str | Link) -> None:
        """Opens the window at what is so named, or else at a search for the name."""
        self.kind.setCurrentIndex(0)
        link = named(self._entries, self.catalogue, name) if isinstance(name, str) else name
        self.search.setText("" if link else str(name))
        self.show()
        if link:
            self._visit(link)
        self.raise_()
        self.activateWindow()

    def _faction_picker(self, faction_id: str | None) -> QComboBox:
        picker = QComboBox(self)
        picker.setAccessibleName("Faction whose datasheets are listed")
        picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        playable = [each for group in faction_groups(self.catalogue) for each in group.factions]
        if (own := self.catalogue.factions.get(faction_id or "")) and not own.playable:
            playable.insert(0, own)
        if len(playable) != 1:
            picker.addItem("Choose a faction for its datasheets")
        for faction in playable:
            picker.addItem(faction.name, faction.id)
        picker.setCurrentIndex(max(0, picker.findData(faction_id)))
        picker.setVisible(len(playable) > 1)
        return picker

    def _lay_out(self) -> None:
        parts = self.search, self.kind, self.faction, self.list, self.count
        left = Card(column(*parts, margins=Space.S, grow=self.list))
        left.setFixedWidth(_LIST_WIDTH)
        tools = self.back, self.forward, STRETCH, self.scatter, self.print_card
        notice = row(self.classic_notice, margins=(Space.M, Space.S, Space.M, 0))
        above = row(*tools, spacing=Space.XS, margins=Space.S), Divider(), notice
        right = Card(column(*above, self.page, spacing=0, margins=(1, 1, 1, 4), grow=self.page))
        self.setLayout(row(left, right, margins=Space.S, grow=right))

    def _connect(self) -> None:
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self._read_on)
        Steering(self.search, self.list)
        self.kind.currentIndexChanged.connect(self._list)
        self.faction.currentIndexChanged.connect(self._open_faction)
        self.list.selectionModel().currentChanged.connect(self._picked)
        self.page.followed.connect(self._visit)
        for keys, action in (
            (QKeySequence.StandardKey.Back, self.back.click),
            (QKeySequence.StandardKey.Forward, self.forward.click),
            (QKeySequence.StandardKey.Find, self._find),
            (QKeySequence.StandardKey.Close, self.close),
        ):
            QShortcut(keys, self).activated.connect(action)

    def _open_faction(self) -> None:
        """Another faction's files may not have been read yet, which takes a while."""
        wanted = self.faction.currentData()

        def opened(entries: list[Entry]) -> None:
            if wanted == self.faction.currentData():
                self._index(entries)

        doing = f"Opening {self.faction.currentText()}"
        run_task(self, lambda _: self._entries_of(wanted), opened, title=doing, cancellable=False)

    def _entries_of(self, faction_id: str) -> list[Entry]:
        return entries_of(self.catalogue, self.catalogue.factions.get(faction_id))

    def _index(self, entries: list[Entry]) -> None:
        self._entries = entries
        chosen = self.kind.currentText()
        self.kind.clear()
        self.kind.addItems(["Everything", *sorted({entry.kind for entry in self._entries})])
        self.kind.setCurrentText(chosen)

    def _list(self) -> None:
        kind = self.kind.currentText() if self.kind.currentIndex() > 0 else ""
        found = search([e for e in self._entries if kind in ("", e.kind)], self.search.text())
        self.list.entries.show(found)
        entries = f"{len(found):,} {'entry' if len(found) == 1 else 'entries'}"
        self.count.setText(entries if found else "Nothing has that name or those words.")
        self._select_current()

    def _searched(self, query: str) -> None:
        self._list()
        if query and (found := self.list.entries.entries):
            self._visit(found[0].link, passing=True)

    def _picked(self, index: QModelIndex) -> None:
        if index.isValid() and not self._listing:
            self._visit(self.list.entries.entries[index.row()].link)

    def _visit(self, link: Link, passing: bool = False) -> None:
        if link.target is Target.HEADING and (rule := linked_rule(link, self.catalogue.glossary)):
            link = Link.to_rule(rule)
        if not link.opens or link == self.current:
            return
        self._keep_scroll()
        replaces = passing and self._visits and self._visits[self._at].passing
        self._at += not replaces
        self._visits[self._at :] = [_Visit(link, passing=passing)]
        self._show_visit()

    def _travel(self, step: int) -> None:
        self._keep_scroll()
        self._at += step
        self._show_visit()

    def _keep_scroll(self) -> None:
        if self._visits:
            self._visits[self._at].scroll = self.page.verticalScrollBar().value()

    def _show_visit(self) -> None:
        link, glossary = self.current, self.catalogue.glossary
        rule = glossary.rule(link.id) if link and link.target is Target.RULE else None
        is_datasheet = link is not None and link.target is Target.DATASHEET
        is_classic = rule is not None and rule.kind == CLASSIC
        html = _WELCOME
        if link and rule:
            html = rule_page(rule, link.value, glossary)
        elif link and is_datasheet:
            html = unit_page(self.catalogue, link.value, link.id)
        elif link:
            html = weapon_page(link.name, glossary)
        self.classic_notice.setVisible(is_classic)
        self.scatter.setVisible(is_classic)
        self.print_card.setVisible(is_datasheet)
        self.back.setEnabled(self._at > 0)
        self.forward.setEnabled(self._at < len(self._visits) - 1)
        self.page.show_page(html, self._visits[self._at].scroll if link else 0)
        self._select_current()

    def _select_current(self) -> None:
        def identity(link: Link | None) -> tuple[Target, str] | None:
            return (link.target, link.id or link.name) if link else None

        model, shown = self.list.entries, identity(self.current)
        place = next((n for n, e in enumerate(model.entries) if identity(e.link) == shown), -1)
        self._listing = True
        self.list.setCurrentIndex(model.index(place))
        self._listing = False

    def _find(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _read_on(self) -> None:
        if self._visits:
            self._visits[self._at].passing = False
        self.page.setFocus()

    def _show_scatter(self) -> None:
        from armybuilder.gui.odds.scatter_dialog import ScatterDialog

        dialog = ScatterDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()

    def _print_card(self) -> None:
        from armybuilder.gui.print_preview.dialog import PrintDialog

        assert self.current
        name, faction_id = self.current.name, self.current.value
        dialog = PrintDialog.for_datasheets(self.catalogue, [name], self, faction_id)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()
