import re
from collections import Counter

import pytest
from PySide6.QtCore import Qt

from armybuilder.app.commands import COMMANDS, MENUS, ROW_COMMANDS
from armybuilder.gui.widgets.commands import key_text
from armybuilder.gui.widgets.page import Page
from tests.gui.player import click_row, find_row, settle

ENTER, DOWN = Qt.Key.Key_Return, Qt.Key.Key_Down


def test_every_command_has_a_handler_and_every_handler_a_command(app):
    app.open("fire-support-autocannons")
    handled = [each.handlers() for each in (app.shell, *app.shell.tabs.pages)]
    assert set().union(*handled) == set(COMMANDS)


@pytest.mark.parametrize("menu", MENUS, ids=lambda menu: menu.text)
def test_no_two_items_of_a_menu_share_a_letter(menu):
    texts = " ".join(item.text for item in menu.items if item)
    assert max(Counter(re.findall("&(.)", texts.lower())).values()) == 1


def test_a_command_applies_only_where_it_can_act(app):
    def applying():
        return {name for name in ("save", "close", "up", "undo") if app.command(name).isEnabled()}

    assert applying() == set()
    app.open("fire-support-autocannons")
    assert applying() == {"save", "close", "up"}
    app.menu("duplicate")
    app.menu("overview")
    assert applying() == {"save", "close", "undo"}


def test_the_shortcuts_page_has_every_command_with_a_key(app):
    app.menu("shortcuts")
    for command in (*COMMANDS.values(), *ROW_COMMANDS.values()):
        assert not command.keys or f"{command.name} {key_text(command)}" in app.words()


def test_a_page_that_is_no_list_has_a_tab_and_its_own_handlers(app):
    heard = []

    class Notes(Page):
        title = "R&D"

        def handlers(self):
            return {"paste": lambda: heard.append("paste")}

        def leave(self):
            heard.append("leave")

    app.shell.tabs.add(Notes())
    assert app.tabs == ["Library", "R&D"] and not app.command("versions").isEnabled()
    app.menu("paste")
    app.menu("close")
    assert heard == ["paste", "leave"] and app.tabs == ["Library"]


def test_the_palette_runs_a_command_that_applies(app):
    assert "Duplicate" not in app.find("duplicate")
    app.dismiss()
    app.open("fire-support-autocannons")
    assert app.find("duplicat")[:2] == ["Commands", "Duplicate"]
    app.key(ENTER)
    assert app.report.points == 350 and app.front is app.window


def test_the_palette_knows_other_words_and_forgives_typos(app):
    app.open("fire-support-autocannons")
    assert "Earlier versions" in app.find("backup")
    app.dismiss()
    assert app.find("irregualrs")[1] == "Irregulars"
    app.dismiss()
    assert app.find("qqqqzz") == [""]
    app.key(ENTER)
    assert not app.document.modified


def test_the_palette_goes_to_a_unit_or_adds_another(app):
    app.open("fire-support-autocannons")
    found = app.find("infantry troop")
    assert found[:4] == ["In this list", "Infantry Troop", "Add to this list", "Infantry Troop"]
    app.key(ENTER)
    assert app.army.current.text == "Infantry Troop" and not app.document.modified
    app.menu("read")
    app.find("infantry troop")
    app.key(DOWN)
    app.key(ENTER)
    assert app.layout()[0][1].count("Infantry Troop") == 2 and app.army.isVisible()


def test_the_palette_gives_a_rules_summary_and_opens_it(app):
    app.find("breaching")
    assert "AP" in find_row(app.listed, "Breaching (X)").detail
    click_row(app.listed, "Breaching (X)")
    settle()
    assert app.reference.page.startswith("Breaching (X)")
