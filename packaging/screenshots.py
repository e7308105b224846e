"""Regenerates the manual's pictures: python packaging/screenshots.py [FOLDER]

It works the real window in a throwaway home folder, and needs no display. The manual shows every
screen in the light theme and the main one in both; --both-themes makes all of them twice.
"""

import argparse
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from armybuilder.engine import ChoiceGroup, edits, walk_controls
from armybuilder.gui import theme
from armybuilder.gui.dialogs.palette import Palette
from armybuilder.gui.events.page import EventPage
from armybuilder.gui.odds.compare_dialog import CompareDialog
from armybuilder.gui.shell.frame import MainWindow
from armybuilder.gui.shell.shell import Shell
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import wait_for_tasks
from armybuilder.odds.army.choices import is_weapon_choice
from armybuilder.storage.settings import Settings

ROOT = Path(__file__).resolve().parent.parent
LISTS = ROOT / "tests" / "cases" / "militia"

Shot = tuple[str, QWidget]


def settle(pause: int = 250) -> None:
    for _ in range(2):
        QTest.qWait(pause // 2)
        wait_for_tasks()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def choose(rows: RowList, text: str) -> None:
    settle(100)
    row = next(row for row in rows.rows if row.text == text and not row.inert)
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=rows.rect_of(row.key).center())


def named(dialog: QWidget, name: str) -> RowList:
    return next(rows for rows in dialog.findChildren(RowList) if rows.accessibleName() == name)


def front(window: MainWindow) -> QWidget:
    settle()
    others = QApplication.topLevelWidgets()
    return next(other for other in others if other.isVisible() and other is not window)


def screens(window: MainWindow, shell: Shell) -> Iterator[Shot]:
    tabs, actions = shell.tabs, shell.commands.by_id
    for name in ("army-2000-old-regiment", "bad-over-limit", "army-3000-mining-clans"):
        window.files_given.emit([LISTS / f"{name}.txt"])
        settle()
        tabs.lists[-1].document.save()
    for other in tabs.lists[:-1]:
        tabs.remove(other)
    editor = tabs.lists[0].editor
    army = editor.army.view
    actions["library"].trigger()
    yield "library", window
    actions["new"].trigger()
    dialog = front(window)
    for name in ("Armoury of Old Night", "Cyber-augmetics"):
        choose(named(dialog, "Choices"), name)
    yield "new-list", dialog
    tabs.bring_forward(tabs.lists[0])
    choose(army, "Fire Support Troop")
    above = army.rect_of(next(row.key for row in army.rows if row.text == "Combat Pioneer")).top()
    army.verticalScrollBar().setValue(army.verticalScrollBar().value() + above)
    yield "window", window
    choose(army, "Infantry Troop #1")
    army.scrollToTop()
    choose(army, "Crusade Primary Detachment")
    editor.adding.show_tab("Detachments")
    yield "detachment", window
    actions["palette"].trigger()
    QTest.keyClicks(front(window).focusWidget(), "grenad")
    yield "palette", window
    editor.adding.tabs["Units"].click()
    list(editor.header.pickers.buttons.values())[2].click()
    dialog = front(window)
    choose(dialog.findChildren(RowList)[0], "Legacy of the Great Crusade")
    yield "provenance", dialog
    report = editor.document.report
    unit = next(unit for unit in report.units if unit.name == "Fire Support Troop")
    groups = (c for c in walk_controls(report.sheet(unit.id)) if isinstance(c, ChoiceGroup))
    CompareDialog(report, unit.id, next(filter(is_weapon_choice, groups)), shell).show()
    wait_for_tasks()
    yield "compare", front(window)
    tabs.lists[0].entry_requested.emit("Fire Support Troop")
    yield "reference", front(window)
    actions["print"].trigger()
    yield "print-dialog", front(window)
    window.files_given.emit([LISTS / "bad-mixed-heavy-weapons.txt"])
    settle()
    editor = tabs.lists[-1].editor
    editor.document.apply("Limit", lambda r: edits.set_limit(r, editor.document.catalogue, 150))
    editor.show_problem(editor.document.report.problems[-1])
    yield "problems", window
    choose(editor.adding.list, "Grenadier Troop")
    yield "no-free-slot", window
    yield from event_screens(window, shell)


def event_screens(window: MainWindow, shell: Shell) -> Iterator[Shot]:
    (folder := Path(os.environ["ARMYBUILDER_HOME"], "entries")).mkdir()
    examples, cases = ROOT / "resources" / "examples", LISTS.with_name("events")
    entries = {
        **{f"Table {at}": file for at, file in enumerate(sorted(examples.glob("*.txt")), 1)},
        "Table 5": cases / "three-tanks.txt",
        "Table 5 v2": cases / "four-tanks.txt",
        "Table 6": cases / "other-mode.txt",
        "Table 7": LISTS.with_name("pasted") / "typed-doubtful.txt",
        "Table 8": LISTS.with_name("pasted") / "militia-battlescribe.txt",
    }
    for name, file in entries.items():
        shutil.copy(file, folder / f"{name}.txt")
    shell.commands.by_id["library"].trigger()
    window.files_given.emit([Path(shutil.copy(cases / "event.toml", folder.parent))])
    settle()
    page = shell.tabs.current
    assert isinstance(page, EventPage)
    page.add(sorted(folder.iterdir()))
    settle()
    page.show_entries("Table 5")
    yield "event", window


def picture(widget: QWidget) -> QPixmap:
    settle(500)
    pixmap = widget.grab()
    with QPainter(pixmap) as painter:
        for popup in (*widget.findChildren(Picker), *widget.findChildren(Palette)):
            painter.drawPixmap(widget.mapFromGlobal(popup.mapToGlobal(QPoint())), popup.grab())
    return pixmap


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "docs" / "images")
    parser.add_argument("--both-themes", action="store_true")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARMYBUILDER_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", f"offscreen:configfile={screen_file(home)}")
        app = QApplication(theme.ARGUMENTS)
        theme.install("light")
        settings = Settings()
        window = MainWindow(settings)
        window.resize(1280, 720)
        window.show()
        shell = Shell(window, settings, ())
        for name, widget in screens(window, shell):
            picture(widget).save(str(arguments.folder / f"{name}.png"))
            if arguments.both_themes or name == "window":
                theme.set_mode("dark")
                picture(widget).save(str(arguments.folder / f"{name}-dark.png"))
                theme.set_mode("light")
            for other in app.topLevelWidgets():
                if other is not window and other.isVisible():
                    other.close()
        shell.journal.close()


def screen_file(folder: str) -> Path:
    """The offscreen platform's own screen is smaller than the window."""
    path = Path(folder, "screen.json")
    path.write_text('{"screens": [{"name": "screen", "width": 1400, "height": 900}]}')
    return path


if __name__ == "__main__":
    main()
