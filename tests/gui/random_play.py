"""Seeded random play, checking the screen against a fresh Report after each action."""

import random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report
from armybuilder.gui.editor.choices.dialog import ChoiceDialog
from armybuilder.gui.widgets.spare_time import SpareTime
from armybuilder.present.sheet.lines import FoldLine, OptionLine
from tests.gui.player import click, click_row, settle, type_into

MOST_UNITS = 30
COMMANDS = ("undo", "undo", "redo", "cut", "copy", "duplicate", "remove", "move", "up", "down")


class RandomPlay:
    def __init__(self, app, seed):
        self.app, self.dice = app, random.Random(seed)

    def any_row(self, rows):
        if live := [row for row in rows.rows if not row.inert]:
            click_row(rows, self.dice.choice(live))

    def point(self):
        """As if the pointer had rested on a row, which gets its click ready."""
        rows = self.dice.choice((self.app.army, self.app.offers))
        rows.pointed_at.emit(row := self.dice.choice(rows.rows))
        for work in self.app.editor.findChildren(SpareTime):
            work.finish()
        if not row.inert and row in rows.rows and self.dice.random() < 0.5:
            click_row(rows, row)

    def army(self):
        self.any_row(self.app.army)

    def add(self):
        click(self.app.editor.adding.tabs[self.dice.choice(("Units", "Units", "Detachments"))])
        self.any_row(self.app.offers)

    def command(self):
        crowded = len(self.app.report.units) > MOST_UNITS
        name = "remove" if crowded else self.dice.choice((*COMMANDS, "overview", "ledger"))
        if self.app.command(name).isEnabled():
            self.app.menu(name)

    def paste(self):
        if QApplication.clipboard().text():
            self.app.menu("paste")

    def drag(self):
        rows = self.app.army.rows
        if units := [row for row in rows if row.kind == "unit" and row.cells]:
            self.app.drag(self.dice.choice(units), self.dice.choice(rows), self.dice.random() < 0.5)

    def option(self):
        sheet = self.app.sheet
        rows = [row for row in sheet.rows if isinstance(row.line, OptionLine | FoldLine)]
        if sheet.pane.isVisible() and rows:
            self.dice.choice(rows).click()
            QTest.keyClick(sheet.view, self.dice.choice((Qt.Key.Key_Plus, Qt.Key.Key_Minus)))

    def setting(self):
        if buttons := list(self.app.editor.header.pickers.buttons.values()):
            click(self.dice.choice(buttons))

    def problem(self):
        if lines := self.app.editor.problems.rows:
            line = self.dice.choice(lines)
            (line.fix if self.dice.random() < 0.6 else line).click()

    def limit(self):
        field = self.app.editor.header.limit
        type_into(field, str(self.dice.choice((0, 500, 3000))))
        QTest.keyClick(field, Qt.Key.Key_Return)

    def step(self):
        often = (self.army, self.command, self.option, self.add, self.point) * 3
        self.dice.choice((*often, self.paste, self.drag, self.setting, self.problem, self.limit))()
        settle()
        if picker := self.app.picker:
            self.any_row(picker.list)
        if picker := self.app.picker:
            picker.close()
        if dialog := self.app.shown(ChoiceDialog):
            self.any_row(dialog.list)
            QTest.keyClick(dialog.list, Qt.Key.Key_Return)
        settle()


def assert_screen_agrees(app):
    editor = app.editor
    fresh = Report(editor.document.roster, editor.document.catalogue)
    assert app.meter.total == show_number(fresh.points)
    assert editor.header.limit.limit == fresh.limit
    assert app.verdict.lower() == fresh.verdict
    shown = {r.key: r.cells[0].text for r in app.army.rows if r.kind == "unit" and r.cells}
    assert shown == {unit.id: show_number(unit.points) for unit in fresh.units}
    forces = {row.key for row in app.army.rows if row.kind == "detachment"}
    assert forces >= {force.id for force in fresh.detachments}
    assert app.problems == [problem.message for problem in fresh.problems][:40]
    if (unit := editor.selected.unit) and unit.points:
        assert app.sheet.header.points.text() == f"{show_number(fresh.unit(unit.id).points)} pts"


def play(app, seed, actions):
    document = app.editor.document
    start, player = document.roster, RandomPlay(app, seed)
    for _ in range(actions):
        player.step()
        assert_screen_agrees(app)
    assert document.roster != start
    while document.undo_label:
        document.undo()
    settle()
    assert_screen_agrees(app)
    assert document.roster == start
