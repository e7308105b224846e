import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from armybuilder.files.errors import InputError
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label, plain_tooltip
from armybuilder.gui.widgets.messages import MessageDialog
from armybuilder.gui.widgets.rows.model import RowModel
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import run_task, wait_for_tasks
from armybuilder.present.rows import Row, heading

MARKUP = '<img src="a.png"> <b>R&D</b>'


@pytest.fixture
def owner(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    return widget


def test_markup_stays_text():
    assert Label(MARKUP).textFormat() == Qt.TextFormat.PlainText
    assert QTextDocumentFragment.fromHtml(plain_tooltip(MARKUP)).toPlainText() == MARKUP
    button = Button(MARKUP)
    assert button.text() == MARKUP and button.shortcut().isEmpty()


def test_work_runs_on_another_thread_and_ends_on_this_one(owner):
    threads = []
    run_task(
        owner,
        lambda _: threading.current_thread(),
        lambda worker: threads.extend((worker, threading.current_thread())),
    )
    wait_for_tasks()
    assert threads[0] is not threads[1] is threading.main_thread()


def test_slow_work_can_be_cancelled_from_its_dialog(owner, qtbot):
    release, results = threading.Event(), []
    task = run_task(owner, lambda _: release.wait(10), results.append, title="Working")
    qtbot.waitUntil(lambda: owner.findChild(QDialog) is not None)
    owner.findChild(QDialog).findChild(QPushButton).click()
    release.set()
    wait_for_tasks()
    assert task.cancelled() and results == []


def test_bad_input_is_shown_and_a_bug_is_raised(owner):
    def refuse(_):
        raise InputError("it is empty", "a.txt")

    run_task(owner, refuse, print, failure="Not opened")
    wait_for_tasks()
    message = owner.findChild(MessageDialog)
    assert (message.title, message.text) == ("Not opened", "a.txt: it is empty")
    run_task(owner, lambda _: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):
        wait_for_tasks()


@given(st.lists(st.lists(st.integers(0, 8), unique=True), max_size=6))
def test_the_model_signals_any_change_of_rows_correctly(states):
    model = RowModel()
    QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
    for keys in states:
        model.replace([Row(key, f"row {key}") for key in keys])
        shown = [model.index(place).data() for place in range(model.rowCount())]
        assert shown == [f"row {key}" for key in keys]


def test_a_list_keeps_its_place_through_an_update(qtbot, qtmodeltester):
    view = RowList("Rows", keeps_selection=True)
    qtbot.addWidget(view)
    view.show()
    rows = [heading("Top"), *(Row(key, str(key)) for key in range(80))]
    view.set_rows(rows)
    view.set_current(3)
    view.verticalScrollBar().setValue(500)
    with qtbot.assertNotEmitted(view.moved_to):
        view.set_rows([Row("new", "New"), *rows[1:-1], Row("last", "Last")])
    assert (view.current.key, view.verticalScrollBar().value()) == (3, 500)
    qtmodeltester.check(view.model())
