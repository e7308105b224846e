from collections import Counter

import pytest
from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QAccessible, QDesktopServices
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from armybuilder.files.folders import user_folder
from armybuilder.gui import theme
from armybuilder.gui.look.colours import DARK
from armybuilder.gui.shell.frame import MainWindow
from armybuilder.storage.settings import Settings
from tests.gui.player import settle


def test_each_tab_has_its_own_undo(app):
    first = app.open("fire-support-autocannons")
    app.menu("duplicate")
    app.open("cavalry-wing")
    assert not app.button("Undo").isEnabled()
    app.menu("previous tab")
    assert app.command("undo").text() == "&Undo duplicate Command Troop"
    app.press("Ctrl+Z")
    assert not first.document.modified
    app.press("Ctrl+Y")
    assert app.report.points == 350


def test_the_theme_and_the_geometry_are_remembered(app):
    app.menu("dark")
    assert theme.colours() is DARK and Settings().get("theme", "") == "dark"
    app.window.resize(790, 610)
    settle()
    height = app.window.height()
    assert app.window.close()
    assert MainWindow(Settings()).height() == height


def test_a_full_list_fits_a_small_screen(app):
    app.open("army-3000-mining-clans")
    least = app.window.minimumSizeHint()
    assert least.boundedTo(QSize(1200, 600)) == least


def test_opening_a_list_flashes_no_stray_window(app, qapp):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    shown, watcher = [], Watcher()
    qapp.installEventFilter(watcher)
    app.open("bad-two-voxes")
    app.menu("overview")
    qapp.removeEventFilter(watcher)
    assert shown == []


def test_no_two_commands_share_a_shortcut(app):
    actions = app.window.actions()
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert max(keys.values()) == 1


def test_every_control_has_a_name_for_screen_readers(app):
    app.open("bad-two-voxes")
    for widget in app.window.findChildren(QWidget):
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            named = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
            assert named or widget.focusProxy() or widget.parent().accessibleName(), widget


def test_the_keyboard_reaches_every_pane(app):
    editor = app.open("bad-two-voxes")
    app.activate()
    editor.header.name.setFocus()
    for pane in (editor.adding, editor.army, editor.detail, editor.problems, editor.header):
        app.press("F6")
        assert pane.isAncestorOf(QApplication.focusWidget())
    app.press("Tab")
    assert app.setting_button("Allegiance").hasFocus()


def test_about_gives_the_notice_and_the_datas_credit(app):
    info = app.open("fire-support-autocannons").document.catalogue.info
    app.menu("about")
    said = app.words()
    assert "unofficial fan tool" in said and info.credit in said and info.version in said


@pytest.mark.parametrize("command", ["print", "scatter", "new event", "data", "shortcuts"])
def test_the_menus_open_the_other_dialogs(app, command):
    app.open("fire-support-autocannons")
    app.menu(command)
    app.dismiss()
    assert app.shown(QDialog) is None


def test_a_unit_on_offer_opens_in_the_reference(app):

    app.open("fire-support-autocannons")
    app.context_menu(app.offers, "Levy Troop", "Read its datasheet")
    assert app.reference


def test_the_datasheet_folder_is_made_and_opened(app, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url))
    app.menu("datasheets")
    assert user_folder("datasheets").samefile(opened[0].toLocalFile())


def test_an_edit_past_the_size_limits_is_refused_aloud(app, monkeypatch):
    app.open("fire-support-autocannons")
    monkeypatch.setattr("armybuilder.files.limits.MAX_SELECTIONS", 1)
    app.menu("duplicate")
    assert app.report.points == 280 and "not done" in app.banners["refusal"]
    monkeypatch.setattr("armybuilder.files.limits.MAX_SELECTIONS", 100)
    app.menu("duplicate")
    assert app.report.points == 350 and "refusal" not in app.banners
