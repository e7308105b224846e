import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from armybuilder.engine import Report
from armybuilder.gui.editor.adding import AddPane
from tests.gui.player import click, click_row, find_row, settle, texts, type_into

PRIMARY, SUPPORT = "Crusade Primary Detachment", "Tactical Support"


@pytest.fixture
def editor(app):
    return app.open("fire-support-autocannons")


def units_of(app, name):
    return dict(app.layout())[name]


def test_slots_are_drawn_empty_filled_and_prime(app, editor, qtmodeltester):
    troops = find_row(app.army, "Infantry Troop")
    assert (troops.role, troops.tally, troops.prime) == ("Troops", "1 of 4", True)
    assert [(m.filled, m.prime) for m in troops.marks] == [(True, True)] + 3 * [(False, False)]
    assert find_row(app.army, "Add Troops").detail == "3 free"
    assert "unlocked by Command Troop" in find_row(app.army, SUPPORT).detail
    for rows in (app.army, app.offers):
        qtmodeltester.check(rows.model())


def test_an_empty_slot_offers_what_fits(app, editor):
    app.select("Add Troops", nth=1)
    offered = texts(app.picker.list)
    assert "Infantry Troop" in offered and "Command Troop" not in offered
    app.pick("Infantry Troop")
    assert "Infantry Troop" in units_of(app, SUPPORT)
    assert app.sheet.unit.id == app.army.current.key == app.report.units[-1].id


def test_a_unit_goes_to_the_selected_detachment_if_it_fits(app, editor):
    app.select(SUPPORT)
    app.add("Infantry Troop")
    app.add("Force Commander")
    assert "Infantry Troop" in units_of(app, SUPPORT)
    assert "Force Commander" in units_of(app, PRIMARY)


def test_with_no_free_slot_a_detachment_is_offered_as_one_undo_step(app, editor):
    before = app.report.roster
    app.add("Grenadier Troop")
    assert app.picker.list.current.text == "Storm Cadre"
    assert find_row(app.picker.list, "Grenadier Muster").dimmed
    QTest.keyClick(app.picker.list, Qt.Key.Key_Return)
    settle()
    assert units_of(app, "Storm Cadre") == ["Grenadier Troop"] and app.report.verdict == "legal"
    app.press("Ctrl+Z")
    assert app.report.roster == before


def test_a_unit_may_be_added_without_a_slot(app, editor):
    app.add("Grenadier Troop")
    click_row(app.picker.list, PRIMARY, nth=-1)
    assert app.verdict == "Illegal"
    assert find_row(app.army, "Grenadier Troop").icon == "error"


def test_search_and_enter_add_a_unit(app, editor):
    app.press("Ctrl+F")
    assert editor.adding.search.hasFocus()
    type_into(editor.adding.search, "force comm")
    app.press("Return")
    assert "Force Commander" in units_of(app, PRIMARY) and editor.adding.search.hasFocus()
    app.press("Ctrl+Z")
    assert not editor.document.modified


def test_enter_takes_the_unit_of_just_that_name(app, editor):
    type_into(editor.adding.search, "infantry troop")
    assert "Crusade Primary Detachment" not in texts(app.offers)
    exact = find_row(app.offers, "Infantry Troop")
    longer = replace(exact, key="other", text="Veteran Infantry Troop", value=None)
    app.offers.set_rows([longer, exact])
    chosen = []
    app.offers.chosen.connect(chosen.append)
    QTest.keyClick(editor.adding.search, Qt.Key.Key_Return)
    assert chosen == [exact]


def test_a_short_picker_needs_no_scrolling(app, editor):
    app.add("Reconnaissance Troop")
    assert app.picker.list.verticalScrollBar().maximum() == 0


def test_a_locked_unit_says_why(app, editor):
    assert "Traitor" in find_row(app.offers, "Rogue Psyker").detail


def test_detachments_show_budgets_and_the_ledger_names_officers(app, editor):
    app.select("Add a detachment")
    budgets = {row.text: row.cells[0].text for row in app.offers.rows if row.inert and row.cells}
    assert budgets["Auxiliary"] == "1 of 3 used"
    app.add("Armoured Support")
    assert app.details.accessibleName() == "Armoured Support"
    app.push("Unlocks")
    ledger = app.details
    spent = sorted(row.cells[0].text for row in ledger.rows if row.text == "Command Troop")
    assert spent == ["Armoured Support", "Not used yet", SUPPORT]


def test_a_detachment_page_fills_its_slots(app, editor):
    app.select(SUPPORT)
    click_row(app.details, "Support")
    app.pick("Fire Support Troop")
    assert units_of(app, SUPPORT) == 2 * ["Fire Support Troop"]


def test_the_allies_button_asks_for_a_faction_and_leaves_the_units_in_view(app, editor):
    from armybuilder.gui.allies.dialog import AddAlliesDialog

    click(editor.adding.tabs["Allies"])
    assert app.shown(AddAlliesDialog) and editor.adding.tabs["Units"].isChecked()


def test_dragging_moves_a_unit_with_its_options_and_reorders(app, editor):
    app.add("Levy Troop")
    levy, infantry = (find_row(app.army, name) for name in ("Levy Troop", "Infantry Troop"))
    assert app.drag(levy, infantry)
    assert units_of(app, PRIMARY) == ["Command Troop", "Levy Troop", "Infantry Troop"]
    assert app.drag(infantry, find_row(app.army, SUPPORT))
    assert app.report.detachments[1].units[-1].prime == "Combat Veterans"


def test_cut_and_paste_between_detachments_and_lists(app, editor):
    app.select("Infantry Troop")
    app.press("Ctrl+X")
    app.select(SUPPORT)
    app.press("Ctrl+V")
    assert app.layout() == [
        (PRIMARY, ["Command Troop"]),
        (SUPPORT, ["Fire Support Troop", "Infantry Troop"]),
    ]
    app.select(SUPPORT)
    app.press("Ctrl+C")
    points = app.report.detachments[1].points
    before = app.open("logistical-benefit").document.report.points
    app.press("Ctrl+V")
    assert app.report.points == before + points and app.layout()[-1][0] == SUPPORT


def test_duplicate_move_and_remove(app, editor):
    app.context_menu(app.army, "Infantry Troop", "&Duplicate")
    app.push("Move to")
    app.pick(SUPPORT)
    assert units_of(app, SUPPORT) == ["Fire Support Troop", "Infantry Troop"]
    app.select(SUPPORT)
    app.press("Ctrl+D")
    assert [name for name, _ in app.layout()] == [PRIMARY, SUPPORT, SUPPORT]
    app.select("Command Troop")
    app.press("Del")
    assert units_of(app, PRIMARY) == ["Infantry Troop"]


def test_del_after_del_takes_unit_after_unit_and_never_a_detachment(app, editor):
    app.select("Infantry Troop")
    selected = []
    for _ in range(5):
        app.press("Del")
        selected.append(editor.selected.record and editor.selected.record.name)
    assert selected == ["Fire Support Troop", "Command Troop", None, None, None]
    assert app.layout() == [(PRIMARY, []), (SUPPORT, [])]


def test_typing_waits_for_a_pause_but_is_never_left_out(app, editor, qtbot):
    app.press("F2")
    field, before = app.window.focusWidget(), texts(app.army)
    QTest.keyClicks(field, "First")
    assert texts(app.army) == before
    qtbot.waitUntil(lambda: "First" in texts(app.army))
    QTest.keyClicks(field, " Company")
    assert "First Company" in editor.document.save().read_text()
    QTest.keyClicks(field, "!")
    app.select("Infantry Troop")
    assert [unit.custom_name for unit in app.report.units] == ["First Company!", "", ""]


def test_the_keyboard_reorders_units(app, editor):
    app.add("Levy Troop")
    app.army.setFocus()
    app.press("Ctrl+Shift+Up")
    assert units_of(app, PRIMARY)[1:] == ["Levy Troop", "Infantry Troop"]
    app.press("Ctrl+Shift+Down")
    assert units_of(app, PRIMARY)[1:] == ["Infantry Troop", "Levy Troop"]


def test_names_and_notes_are_text_and_one_undo_step_each(app, editor):
    app.select(SUPPORT)
    app.press("F2")
    assert editor.detail.strip.name.hasFocus()
    type_into(editor.detail.strip.name, "<b>Guns</b> & co")
    type_into(editor.detail.strip.note, "Left flank")
    assert find_row(app.army, "<b>Guns</b> & co").has_note
    app.menu("undo")
    assert editor.detail.strip.note.text() == "" and app.report.detachments[1].custom_name
    app.menu("undo")
    assert not editor.document.modified


def test_a_locked_unit_is_not_said_to_lack_a_slot(app, editor):
    app.add("Rogue Psyker")
    assert app.picker.title == "Rogue Psyker is for Traitor armies only"
    assert texts(app.picker.list)[0] == "Even so, for now"


def test_tab_goes_on_from_the_top_bar_to_the_lists_name(app, editor):
    app.activate()
    app.button("Print or PDF").setFocus()
    app.key(Qt.Key.Key_Tab)
    assert editor.header.name.hasFocus()


def test_an_edit_keeps_focus_and_scroll(app):
    editor = app.open("army-3000-mining-clans")
    app.activate()
    app.select("Ogryn Brute Troop")
    scrolled = app.army.verticalScrollBar().value()
    type_into(editor.header.name, "Deep clans")
    assert scrolled == app.army.verticalScrollBar().value() > 0
    assert editor.header.name.hasFocus() and app.army.current.text == "Ogryn Brute Troop"
    assert app.tabs == ["Library", "Deep clans, unsaved"]


def test_a_click_evaluates_once_and_the_offers_follow_by_themselves(
    app, editor, qtbot, monkeypatch
):
    def free_troops():
        return next(row.cells[0].text for row in editor.adding.list.rows if row.text == "Troops")

    levy, made, make = find_row(app.offers, "Levy Troop"), [], Report.__init__
    monkeypatch.setattr(Report, "__init__", lambda *given: made.append(make(*given)))
    assert free_troops() == "5 free"
    click_row(editor.adding.list, levy)
    qtbot.waitUntil(lambda: free_troops() == "4 free")
    assert len(made) == 1 and app.sheet.unit.name == "Levy Troop"


def test_the_first_offers_show_before_all_are_priced(app, editor):
    fresh = AddPane(editor.selected, editor.placer, editor)
    app.qtbot.addWidget(fresh)
    shown = []
    fresh.list.model().rowsInserted.connect(lambda: shown.append(texts(fresh.list)))
    fresh.refresh()
    app.qtbot.waitUntil(lambda: texts(fresh.list) == texts(app.offers))
    assert shown[0] == texts(app.offers)[:12]


def test_enter_adds_the_unit_whose_name_begins_with_what_was_typed(app, editor):
    type_into(editor.adding.search, "command")
    assert app.offers.first_live_row().text == "Force Commander"
    QTest.keyClick(editor.adding.search, Qt.Key.Key_Return)
    settle()
    assert app.sheet.unit.name == "Command Troop"
