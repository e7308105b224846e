import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from armybuilder.gui.events.form import EventForm
from armybuilder.gui.events.table import cells_of
from armybuilder.gui.widgets.fields import TextField
from armybuilder.sources.events.schema import parse_event
from tests.events import EVENT, army, send
from tests.gui.player import Player, click, drop, settle, type_into


@pytest.fixture
def event(tmp_path):
    (file := tmp_path / "muster.toml").write_text(EVENT)
    return file


@pytest.fixture
def page(app, event, tmp_path):
    send(tmp_path, "Ann.txt", army(2, "Total: 400"))
    send(tmp_path, "Bo.txt", army(side="Traitor"))
    app.window.grab().save(str(tmp_path / "entries" / "Cy.png"))
    app.open(event)
    app.push("Add folder…")
    app.choose_file(tmp_path / "entries")
    return app.shell.tabs.current


def rows(page):
    return [(entry.player, entry.status) for entry in page.table.entries]


def answer(app, text, verb):
    type_into(app.shown(QDialog).field, text)
    app.push(verb)


def look(page):
    page.activity.look()
    settle()


def test_each_player_has_a_row_to_sort_and_filter(app, page):
    told = ["Ann", "", "Illegal", "Imperialis Militia", "", "Loyalist", "Crusade", "400", "420"]
    assert cells_of(page.table.entries[0])[:-1] == told
    assert "1 Loyalist · 1 Traitor · 1 unknown" in app.words()
    assert "Event faults" in app.words() and "Differences of data" in app.words()
    page.table.header().setSortIndicator(8, Qt.SortOrder.AscendingOrder)
    assert [player for player, _ in rows(page)] == ["Bo", "Ann", "Cy"]
    click(page.filters.buttons["To look at"])
    assert rows(page) == [("Cy", "Unreadable")]
    click(page.filters.buttons["All"])
    type_into(page.filters.search, "leman")
    assert rows(page) == [("Ann", "Illegal")]


def test_a_waiver_and_a_check_by_hand_stay_in_sight_and_outlast_the_window(app, page, qtbot):
    app.push("Waive…")
    answer(app, "One is a <b>wreck</b>", "Waive")
    assert "Waived: One is a <b>wreck</b>" in app.words()
    page.show_entries("Cy")
    settle()
    app.push("Mark as checked by hand…")
    app.push("Approve")
    again = Player(qtbot)
    qtbot.waitUntil(lambda: settle() or again.tabs == ["Library", "Muster"])
    again.menu("next tab")
    look(reopened := again.shell.tabs.current)
    assert rows(reopened) == [("Ann", "Waived"), ("Bo", "Legal"), ("Cy", "By hand")]
    again.menu("close")
    again.quit()
    last = Player(qtbot)
    assert last.tabs == ["Library"]
    last.quit()


def test_a_resubmission_appears_by_itself_with_what_changed(app, page, tmp_path):
    send(tmp_path, "Ann v2.txt", army(1))
    look(page)
    assert rows(page)[0] == ("Ann", "Legal") and len(rows(page)) == 3
    assert "420 to 290 points; was illegal, now legal" in app.words()
    app.push("Copy reply")
    assert page.table.entry.snapshot.fingerprint in QApplication.clipboard().text()
    app.push("Use this one")
    assert rows(page)[0] == ("Ann", "Illegal")


def test_a_row_opens_under_the_events_rules(app, page):
    app.push("Open list")
    assert (app.report.verdict, app.report.limit, app.document.path) == ("illegal", 600, None)
    assert "Ann's entry for Muster" in app.banners["entry"] and not app.document.modified


def test_entries_can_be_pasted_dropped_and_withdrawn(app, page, tmp_path):
    (file := tmp_path / "Eve.txt").write_text(army())
    (dragged := QMimeData()).setUrls([QUrl.fromLocalFile(file)])
    assert drop(page, dragged, QPoint(20, 20))
    QApplication.clipboard().setText(army())
    app.menu("paste text")
    type_into(app.front.findChild(TextField), "Di")
    app.push("Add entry")
    assert rows(page)[3:] == [("Di", "Legal"), ("Eve", "Legal")]
    app.push("More for this entry")
    (menu := app.shown(QMenu)).actions()[-1].trigger()
    menu.close()
    assert [player for player, _ in rows(page)] == ["Ann", "Bo", "Cy", "Eve"]


def test_a_doubt_is_settled_without_touching_the_players_file(app, page, tmp_path):
    file = send(tmp_path, "Al.txt", doubtful := army().replace("Infantry Troop", "the lads"))
    look(page)
    page.show_entries("Al")
    settle()
    app.push("Settle its doubts…")
    app.front.text.setPlainText(army())
    app.push("Add entry unchecked")
    settle()
    assert (rows(page)[0], file.read_text()) == (("Al", "Legal"), doubtful)


def test_a_cancelled_check_waits_to_be_carried_on(app, page, tmp_path):
    send(tmp_path, "Di.txt", army())
    page.activity.refresh()
    QTest.mouseClick(page.activity.cancel_button, Qt.MouseButton.LeftButton)
    settle()
    send(tmp_path, "Eve.txt", army())
    look(page)
    assert "cancelled" in app.banners["stopped"] and ("Eve", "Legal") not in rows(page)
    app.push("Carry on")
    assert len(rows(page)) == 5


def test_the_papers_are_saved(app, page, tmp_path):
    app.push("CSV…")
    app.choose_file(tmp_path / "table.csv")
    app.push("PDF of approved lists…")
    app.push("Lists only")
    app.choose_file(tmp_path / "lists.pdf")
    assert len((tmp_path / "table.csv").read_text().splitlines()) == 4
    assert (tmp_path / "lists.pdf").read_bytes().startswith(b"%PDF")


def test_the_form_rechecks_every_entry_and_keeps_the_files_comments(app, page, event):
    app.push("Rules…")
    app.push("Save")
    assert event.read_text() == EVENT
    app.push("Rules…")
    app.push("0–1 of")
    app.push("Save")
    assert "# Our first." in event.read_text() and rows(page)[0] == ("Ann", "Legal")


def test_a_broken_hand_edit_is_told_and_mending_it_is_noticed(app, page, event):
    event.write_text(EVENT.replace("Tank", "Tnak"))
    look(page)
    assert "did you mean" in app.banners["mistakes"] and rows(page)[1] == ("Bo", "Unchecked")
    event.write_text("name = ")
    look(page)
    assert "not valid TOML" in app.banners["stopped"]
    event.write_text(EVENT)
    look(page)
    assert not app.banners and rows(page)[1] == ("Bo", "Legal")


def test_a_new_event_is_written_by_ticks_and_completed_names(app, tmp_path):
    app.menu("new event")
    form = app.shown(EventForm)
    type_into(form.name, "Spring levy")
    for tick in ("No Primarchs", "Of any one unit, at most", "Zone Mortalis", "Add a limit"):
        app.button(tick).click()
    (limit,) = form.limits.rows
    limit.name.setText("Ogrin Brute Troop")
    app.push("Create…")
    assert 'did you mean "Ogryn Brute Troop"' in app.words()
    (completer := limit.name.completer()).setCompletionPrefix("ogryn brute t")
    limit.name.setText(completer.currentCompletion())
    limit.kind.setCurrentText("At most")
    limit.per.setValue(1000)
    app.push("Create…")
    app.choose_file(file := tmp_path / "levy.toml")
    assert parse_event(file.read_text()).model_dump(exclude_defaults=True) == {
        "name": "Spring levy",
        "points": 3000,
        "modes": ["Crusade", "Cohorts Vagus"],
        "limits": [
            {"of": "Primarch", "max": 0},
            {"of": "any one unit", "max": 3},
            {"of": "Ogryn Brute Troop", "max": 1, "per_points": 1000},
        ],
    }
    assert app.tabs[-1] == "Spring levy"


def test_a_player_attaches_an_event_and_can_undo_it(app, event, tmp_path):
    app.open(send(tmp_path, "mine.txt", army(2, "Limit: 1000")))
    app.menu("enter")
    app.choose_file(event)
    assert (app.report.verdict, app.report.limit) == ("illegal", 600) and "Muster" in app.words()
    app.menu("undo")
    assert (app.report.verdict, app.report.limit) == ("legal", 1000)
    app.open(event)
    app.push("Hold this list to it")
    app.menu("enter")
    app.push("Leave the event")
    assert (app.report.verdict, app.report.roster.event) == ("legal", None)


def test_any_two_lists_or_an_earlier_version_are_compared(app, tmp_path):
    app.open(send(tmp_path, "one.txt", army(1)))
    app.open(send(tmp_path, "two.txt", army(2, side="Traitor")))
    app.menu("difference")
    app.push("Compare")
    assert "Militia Leman Russ Tank added" in app.words()
    assert "Allegiance: Loyalist to Traitor" in app.words()
    app.dismiss()
    app.document.save()
    app.add("Levy Troop")
    app.menu("versions")
    app.push("What changed since…")
    assert "Levy Troop added" in app.words()
