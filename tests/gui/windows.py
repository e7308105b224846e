"""The player's verbs for the other windows: New list, Game data, Convert and the Reference."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit

from armybuilder.gui.community.convert import ConvertDialog
from armybuilder.gui.community.data import DataDialog
from armybuilder.gui.library.new_list import NewListDialog
from armybuilder.gui.reference.window import ReferenceWindow

LEFT = Qt.MouseButton.LeftButton


class Windows:
    """Part of Player. Each property is the window that is showing, or None."""

    def new_list(self):
        self.menu("new")
        return self.form

    def open_game_data(self):
        self.menu("data")
        return self.game_data

    def convert(self):
        self.menu("convert")
        return self.conversion

    def open_reference(self):
        self.menu("reference")
        self.qtbot.waitUntil(self.shown(ReferenceWindow).isActiveWindow)
        return self.reference

    @property
    def form(self):
        return self._window(NewListForm, NewListDialog)

    @property
    def game_data(self):
        return self._window(GameData, DataDialog)

    @property
    def conversion(self):
        return self._window(Conversion, ConvertDialog)

    @property
    def reference(self):
        return self._window(Reference, ReferenceWindow)

    def _window(self, driver, kind):
        return (widget := self.shown(kind)) and driver(self, widget)


class Window:
    def __init__(self, player, widget):
        self._player, self._widget = player, widget

    def offers(self, button):
        return any(each.isEnabled() for each in self._player.buttons(button, self._widget))

    def push(self, button, wait=True):
        assert self.offers(button), button
        QTest.mouseClick(self._player.buttons(button, self._widget)[-1], LEFT)
        if wait:
            self._player.settle()

    def choose(self, field, start_of_choice):
        box = self._field(QComboBox, field)
        at = box.findText(start_of_choice, Qt.MatchFlag.MatchStartsWith)
        assert at >= 0, f"{field} does not offer {start_of_choice!r}"
        box.setCurrentIndex(at)
        self._player.settle()

    def close(self):
        self._widget.close()
        self._player.settle()

    def _field(self, kind, name):
        fields = (each for each in self._widget.findChildren(kind) if each.isVisible())
        return next(each for each in fields if each.accessibleName() == name)


class NewListForm(Window):
    def fill(self, name, limit):
        self._player.type_into(self._widget.name, name)
        self._player.type_into(self._widget.limit, str(limit))

    def use_installed_data(self):
        self.choose("Game data", self._widget.data.itemText(1))

    def pick_faction(self, name):
        self._player.click_row(self._widget.faction.list, name)

    def tick(self, choice):
        self._player.click_row(self._widget.choices, choice)

    def point_at(self, choice):
        self._widget.choices.moved_to.emit(self._row(choice))

    def is_locked(self, choice):
        return self._row(choice).dimmed

    def create(self):
        self.push("Create list")
        return self._player.editor

    @property
    def faction(self):
        return self._widget.faction.list.current.text

    @property
    def explanation(self):
        return self._widget.page.toPlainText()

    @property
    def explanation_html(self):
        return self._widget.page.toHtml()

    @property
    def warning(self):
        return self._widget.missing.text()

    @property
    def fix(self):
        """What it offers to add, so that the list starts legal."""
        box = self._widget.findChild(QCheckBox)
        return box.text() if box.isVisible() else None

    def _row(self, choice):
        return self._player.find_row(self._widget.choices, choice)


class Working(Window):
    @property
    def says(self):
        return self._widget.activity.label.text()

    @property
    def shows_progress(self):
        return self._widget.activity.bar.isVisible()


class GameData(Working):
    def add(self, path):
        self._widget.add(path)
        self._player.settle()

    @property
    def repository(self):
        return self._field(QLineEdit, "GitHub repository").text()

    @property
    def sets(self):
        table = self._widget.table
        items = map(table.topLevelItem, range(table.topLevelItemCount()))
        return [[item.text(column) for column in range(table.columnCount())] for item in items]


class Conversion(Working):
    @property
    def targets(self):
        box = self._field(QComboBox, "Convert to")
        return [box.itemText(at) for at in range(box.count())]

    @property
    def losses(self):
        return self._field(QPlainTextEdit, "What does not carry over").toPlainText()


class Reference(Window):
    def search(self, words):
        self._player.type_into(self._widget.search, words)

    def key(self, key):
        QTest.keyClick(self._widget.focusWidget(), key)

    def look_up(self, name):
        """As a rule's name does when it is clicked in a list."""
        self._widget.show_entry(name)

    def select(self, place):
        self._widget.list.setCurrentIndex(self.model.index(place))

    def follow(self, words):
        page = self._widget.page
        cursor = page.document().find(words)
        cursor.setPosition(cursor.selectionStart() + 1)
        QTest.mouseClick(page.viewport(), LEFT, pos=page.cursorRect(cursor).center())

    def follow_address(self, address):
        self._widget.page.anchorClicked.emit(QUrl(address))

    def tab_to_first_link(self):
        self._widget.page.setFocus()
        self.key(Qt.Key.Key_Tab)

    @property
    def model(self):
        return self._widget.list.entries

    @property
    def listed(self):
        return [entry.name for entry in self.model.entries]

    @property
    def selected(self):
        return self._widget.list.currentIndex().data()

    @property
    def count(self):
        return self._widget.count.text()

    @property
    def open_at(self):
        return self._widget.current.name

    @property
    def page(self):
        return " ".join(self._widget.page.toPlainText().split())

    @property
    def scroll_bar(self):
        return self._widget.page.verticalScrollBar()

    @property
    def is_searching(self):
        return self._widget.search.hasFocus()

    @property
    def warns_of_an_older_game(self):
        return self._widget.classic_notice.isVisible()
