"""Works the main window by name, with real clicks and keys."""

from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeySequence,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
)

from armybuilder.app.commands import RECENT, ROW_COMMANDS
from armybuilder.gui.shell.frame import MainWindow
from armybuilder.gui.shell.shell import Shell
from armybuilder.gui.widgets.messages import MessageDialog
from armybuilder.gui.widgets.notices import Banners
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import wait_for_tasks
from armybuilder.storage.settings import Settings
from tests.gui.building import Building
from tests.gui.windows import Windows

CASES = Path(__file__).parent.parent / "cases" / "militia"
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def settle():
    for _ in range(2):
        wait_for_tasks()
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def click(widget):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT)
    settle()


def texts(rows):
    return [row.text for row in rows.rows]


def find_row(rows, text, nth=0):
    found = [row for row in rows.rows if row.text == text and not row.inert]
    assert found, f"no row {text!r} among {texts(rows)}"
    return found[nth]


def click_row(rows, text, nth=0):
    row = find_row(rows, text, nth) if isinstance(text, str) else text
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.rect_of(row.key).center())
    settle()


def click_action(rows, text, name):
    row = find_row(rows, text)
    rects = rows.delegate.action_rects(rows.rect_of(row.key), row)
    place = [ROW_COMMANDS[action].name for action in row.actions].index(name)
    QTest.mouseClick(rows.viewport(), LEFT, pos=rects[place].center())
    settle()


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)
    # The list takes typed text after a pause, or as soon as a command is begun.
    QTest.keyClick(field, Qt.Key.Key_Control)
    settle()


def drop(widget, data, point):
    """Whether the widget took it."""
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(point), actions, data, LEFT, PLAIN))
    QApplication.sendEvent(widget, QDragMoveEvent(QPointF(point), actions, data, LEFT, PLAIN))
    widget.repaint()
    event = QDropEvent(QPointF(point), actions, data, LEFT, PLAIN)
    QApplication.sendEvent(widget, event)
    settle()
    return event.isAccepted()


class Player(Building, Windows):
    settle, click_row, drop = map(staticmethod, (settle, click_row, drop))
    find_row, type_into = map(staticmethod, (find_row, type_into))

    def __init__(self, qtbot, paths=()):
        self.qtbot = qtbot
        QApplication.clipboard().clear()
        settings = Settings()
        self.window = MainWindow(settings)
        self.window.resize(1280, 720)
        self.window.show()
        self.shell = Shell(self.window, settings, paths)
        qtbot.waitUntil(self.shell.isVisible)
        settle()

    def quit(self):
        """Stops as a crash does: nothing is saved, and nothing is taken out of the journal."""
        settle()
        self.shell.journal.close()
        self.window.hide()
        self.window.deleteLater()
        settle()

    @property
    def editor(self):
        tab = self.shell.tabs.current_list
        return tab and tab.editor

    @property
    def document(self):
        return self.shell.tabs.current.document

    @property
    def documents(self):
        return [tab.document for tab in self.shell.tabs.lists]

    @property
    def tabs(self):
        """As a screen reader says them."""
        bar = self.shell.tabs.bar
        return [bar.accessibleTabName(index) for index in range(bar.count())]

    @property
    def banners(self):
        """The text of each banner on the page in front, by subject."""
        shown = self.shell.tabs.current.findChild(Banners).shown
        return {subject: banner.text for subject, banner in shown.items()}

    @property
    def library(self):
        return self.shell.library.pane.list

    @property
    def saved_lists(self):
        return [row.text for row in self.library.rows if row.value and not row.value.is_example]

    def search_library(self, words):
        type_into(self.shell.library.pane.search, words)

    @property
    def report(self):
        return self.editor.document.report

    def shown(self, kind):
        """The topmost visible dialog or popup of this kind, or None."""
        return next((w for w in reversed(self.window.findChildren(kind)) if w.isVisible()), None)

    @property
    def message(self):
        return self.shown(MessageDialog)

    @property
    def picker(self):
        return self.shown(Picker)

    def start(self, roster, catalogue):
        self.shell._opener.start(roster, catalogue)
        settle()

    def open(self, case):
        self.window.files_given.emit([case if isinstance(case, Path) else CASES / f"{case}.txt"])
        settle()
        return self.editor

    def activate(self):
        assert self.shown(QDialog) is None
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def press(self, keys):
        self.activate()
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        settle()

    def come_back(self):
        """Returns to the window from another program."""
        self.window.activated.emit()
        settle()

    def command(self, command_id):
        return self.shell.commands.by_id[command_id]

    def menu(self, command_id):
        assert self.command(command_id).isEnabled(), command_id
        self.command(command_id).trigger()
        settle()

    def open_recent(self, name):
        recent = self.shell.commands.menus[RECENT]
        recent.aboutToShow.emit()
        next(action for action in recent.actions() if action.text() == name).trigger()
        settle()

    @property
    def front(self):
        """The topmost dialog, or else the window."""
        return self.shown(QDialog) or self.window

    @property
    def listed(self):
        """The rows of the dialog in front."""
        return self.shown(QDialog).findChild(RowList)

    def words(self):
        labels = self.front.findChildren(QLabel)
        return " ".join(label.text() for label in labels if label.isVisible())

    def buttons(self, name, window):
        shown = (each for each in window.findChildren(QAbstractButton) if each.isVisible())
        return [each for each in shown if name in (each.text(), each.accessibleName())]

    def button(self, name):
        """The last so named: the page's, where the top bar has one too."""
        named = self.buttons(name, self.front)
        assert named, f"no button {name!r}"
        return named[-1]

    def push(self, name):
        click(self.button(name))

    def find(self, words):
        """What the palette offers for these words, which it is left showing."""
        self.press("Ctrl+K")
        type_into(self.front.findChild(QLineEdit), words)
        return texts(self.listed)

    def key(self, key):
        QTest.keyClick(self.front.focusWidget(), key)
        settle()

    def dismiss(self):
        self.shown(QDialog).reject()
        settle()

    def context_menu(self, rows, text, entry):
        point = rows.rect_of(find_row(rows, text).key).center()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, rows.mapToGlobal(point))
        QApplication.sendEvent(rows.viewport(), event)
        menu = self.shown(QMenu)
        action = next(each for each in menu.actions() if each.text().split("\t")[0] == entry)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        settle()

    def answer(self, text):
        click(self.message.buttons[text])

    def choose_file(self, path):
        dialog = self.shown(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        settle()
