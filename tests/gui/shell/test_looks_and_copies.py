from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QDialog, QFileDialog

from armybuilder.app.commands import COMMANDS
from armybuilder.engine import edits
from armybuilder.gui.look import text_size
from armybuilder.roster.tree import all_forces
from armybuilder.storage.settings import Settings
from tests.lists import bundled, case_report

CASE = "fire-support-autocannons"
# They leave the program, or would end the sweep.
NOT_SWEPT = {"quit", "datasheets", "dark", "light", "system", "paste", "paste text", "library"}


def test_a_list_is_duplicated_and_compared_with_its_original(app):
    app.open(CASE)
    name, units = app.document.title, len(app.report.units)
    app.menu("copy list")
    assert app.document.title == f"{name} (copy)" and app.document.modified
    app.menu("duplicate")
    app.push("Compare with the original")
    assert f"From “{name}”" in app.words() and app.report.units[0].name in app.words()
    app.dismiss()
    assert len(app.documents[0].report.units) == units
    copy = app.document.save()
    app.document.apply("Rename", lambda roster: edits.set_name(roster, "Second try"))
    app.menu("save")
    assert [path.name for path in copy.parent.glob("*.army")] == ["Second try.army"]


def test_the_compact_army_shows_twenty_units_on_a_small_screen_and_is_remembered(app):
    report = case_report(CASE)
    roster, force = report.roster, report.detachments[0]
    for _ in range(5 - len(force.units)):
        roster = edits.duplicate(roster, bundled(), force.units[-1].id)
    for _ in range(3):
        roster = edits.duplicate(roster, bundled(), force.id)
    app.menu("compact")
    app.window.resize(1366, 768 - 70)  # Less a title bar and a task bar.
    app.start(roster, bundled())
    app.editor.problems.hide()  # These copies break the rules, and the pane grows to say so.
    app.settle()
    app.army.scrollToTop()
    units = [place for place, row in enumerate(app.army.rows) if row.kind == "unit"]
    last = app.army.visualRect(app.army.model().index(units[19]))
    assert last.bottom() <= app.army.viewport().height()
    assert Settings().get("compact_army", False) and app.command("compact").isChecked()
    app.menu("compact")
    assert app.army.visualRect(app.army.model().index(units[19])).bottom() > last.bottom()


def test_a_text_size_is_remembered_and_offers_a_restart_with_the_open_lists(app, monkeypatch):
    monkeypatch.setattr(text_size, "_SMALLEST_WINDOW", QSize(500, 400))
    app.start(case_report(CASE).roster, bundled())
    document = app.document
    app.menu("text 200")
    assert "larger than this screen" in app.words()
    app.dismiss()
    app.menu("text 130")
    assert text_size.chosen(Settings()) == 130
    assert [app.command(f"text {size}").isChecked() for size in (100, 130)] == [False, True]
    app.answer("Restart now")
    app.answer("Save")
    assert app.window.reopening == [document.path] and not app.window.isVisible()


def unmarked_stops(app, window):
    """Those of its Tab stops that look the same with the focus as without."""
    window.activateWindow()
    app.qtbot.waitUntil(window.isActiveWindow)
    stops = {}
    for _ in range(30):
        window.focusWidget().parentWidget().focusNextChild()  # Not by way of its links.
        if (stop := window.focusWidget()) not in stops:
            around = QRect(stop.mapTo(window, QPoint()), stop.size()).adjusted(-8, -22, 8, 8)
            focused = window.grab(around).toImage()
            stop.clearFocus()
            stops[stop] = focused == window.grab(around).toImage()
            stop.setFocus()
    return [f"{type(stop).__name__} {stop.accessibleName()}" for stop in stops if stops[stop]]


@pytest.mark.parametrize("command", ["overview", "new", "share", "print", "tune"])
def test_the_focus_can_always_be_seen(app, command):
    app.open(CASE)
    app.menu(command)
    assert unmarked_stops(app, app.front) == []


def dialog_sizes(app, name):
    roster = replace(case_report(CASE).roster, name=name, player=name)
    units = (unit.id for unit in case_report(CASE).units)
    for record_id in (*units, *(force.id for force in all_forces(roster))):
        roster = edits.set_custom_name(roster, record_id, name)
    app.start(roster, bundled())
    app.menu("save")
    app.menu("copy list")
    sizes = {"window": app.window.minimumSizeHint()}
    asking = [c.id for c in COMMANDS.values() if c.text.endswith("…") and c.id not in NOT_SWEPT]
    for command_id in (*asking, "bin", "close"):
        if app.command(command_id).isEnabled():
            app.menu(command_id)
        if popup := app.picker:
            sizes[command_id] = popup.size()
            popup.close()
        while dialog := app.shown(QDialog):
            if not isinstance(dialog, QFileDialog):
                sizes[command_id] = dialog.size()
            app.dismiss()
    return sizes


def test_no_dialog_grows_with_a_long_name(app):
    short = dialog_sizes(app, "Short")
    long = dialog_sizes(app, "Unbroken" * 20 + " and then many more words" * 12)
    room = QSize(0, 60)  # For a line or two that wrap.
    grown = {
        name: (size, long[name])
        for name, size in short.items()
        if (size + room).expandedTo(long[name]) != size + room
    }
    assert len(short) > 12 and grown == {}
