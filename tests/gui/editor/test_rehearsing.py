"""Resting the pointer gets a click ready, and changes nothing that the player can see."""

import pytest

from armybuilder.engine import Report, edits, evaluate, walk_controls
from armybuilder.gui.sheet.kept import picture_of
from tests.gui.player import click_row, find_row


@pytest.fixture(autouse=True)
def editor(app):
    editor = app.open("fire-support-autocannons")
    app.pause()
    return editor


def test_an_offer_that_was_pointed_at_is_added_without_evaluating(app, monkeypatch):
    levy = find_row(app.offers, "Levy Troop")
    app.rest_on(app.offers, "Levy Troop")
    assert app.report.points == 280 and not app.document.modified
    made, make = [], Report.__init__
    monkeypatch.setattr(Report, "__init__", lambda *given: made.append(make(*given)))
    click_row(app.editor.adding.list, levy)
    assert app.sheet.unit.name == "Levy Troop" and made == []
    app.menu("undo")
    assert app.report.points == 280 and made == []


def test_what_was_pointed_at_is_not_what_a_search_adds(app):
    app.rest_on(app.offers, "Levy Troop")
    app.shell.tabs.current.add_unit("Infantry Troop")
    app.settle()
    names = [unit.name for unit in app.report.units]
    assert names.count("Infantry Troop") == 2 and "Levy Troop" not in names


def test_an_edit_after_the_pointing_is_not_lost_by_the_click(app):
    app.rest_on(app.offers, "Levy Troop")
    app.menu("duplicate")
    app.add("Levy Troop")
    assert app.report.points == 350 + app.sheet.unit.points


def test_pointing_at_an_option_does_not_keep_it_in_a_folded_list(app):
    app.select("Fire Support Troop")
    taken = app.sheet.option("Autocannon")
    app.sheet.view.folded.emit(app.sheet.view.rows[taken.line.box].line)
    before = app.sheet.text
    report, unit_id = app.report, app.sheet.unit.id
    other = next(
        choice
        for choice in walk_controls(report.sheet(unit_id))
        if choice.name == "Mortar" and choice.path[0] == taken.key.path[0]
    )
    outcome = edits.set_count(report.roster, report.catalogue, unit_id, other.path, 1)
    app.editor.detail.foreseen.emit(evaluate(outcome, report.catalogue))
    app.pause()
    for _ in range(2):
        app.menu("locked")
    assert app.sheet.text == before and "Mortar" not in before


def test_the_sheet_of_a_unit_that_was_pointed_at_is_ready_drawn(app):
    shown = app.sheet.unit.name
    picture_of.cache_clear()
    app.rest_on(app.army, "Fire Support Troop")
    drawn = picture_of.cache_info().misses
    assert app.sheet.unit.name == shown != "Fire Support Troop" and drawn > 3
    app.select("Fire Support Troop")
    assert app.sheet.unit.name == "Fire Support Troop" and picture_of.cache_info().misses == drawn
