"""How often an edit evaluates, and what is kept afterwards."""

import gc
import weakref

import pytest

from armybuilder.app.document import Document
from armybuilder.engine import edits, report
from tests import armies
from tests.sources.community.invented import Army, catalogue, entry, limit, upgrade, write_set


@pytest.fixture
def document(tmp_path):
    scout = entry("scout", 10, selectionEntries=[upgrade("bow", 1, constraints=[limit("max", 3)])])
    army = Army(write_set(tmp_path, [catalogue(selectionEntries=[scout])]))
    army.add("scout")
    return Document(army.roster, army.data)


@pytest.mark.parametrize(
    ("edit", "arguments"),
    [
        (edits.add_unit, (1, "scout")),
        (edits.set_count, (2, ("bow",), 2)),
        (edits.duplicate, (2,)),
        (edits.remove, (2,)),
        (edits.set_limit, (500,)),
    ],
)
def test_an_edit_evaluates_once(document, monkeypatch, edit, arguments):
    evaluated, settle = [], report.settled_tree
    monkeypatch.setattr(report, "settled_tree", lambda *of: evaluated.append(of) or settle(*of))
    assert document.apply("Edit", lambda roster: edit(roster, document.catalogue, *arguments))
    assert evaluated == [(document.roster, document.catalogue)]


def test_adding_a_bundled_unit_evaluates_once(monkeypatch):
    army = armies.Army()
    assert army.report.points == 0
    evaluated, settle = [], report.settled_tree
    monkeypatch.setattr(report, "settled_tree", lambda *of: evaluated.append(of) or settle(*of))
    army.add("Infantry Troop")
    assert (army.report.points, len(evaluated)) == (90, 1)


def test_undo_keeps_only_the_report_that_was_just_left(document):
    reports = []
    for name in "abc":
        document.apply("Rename", lambda roster, name=name: edits.set_name(roster, name))
        reports.append(weakref.ref(document.report))
    for _ in range(2):
        document.undo()
        reports.append(weakref.ref(document.report))
    gc.collect()
    assert {kept().roster.name for kept in reports if kept()} == {"a", "b"}


def test_a_foreseen_edit_is_worked_out_once_and_only_for_the_list_as_it_stands(document):
    def one_more():
        return document.foresee(
            "more", lambda roster: edits.duplicate(roster, document.catalogue, 2)
        )

    foreseen = one_more()
    assert (foreseen.points, document.report.points) == (20, 10) and one_more() is foreseen
    document.apply("Duplicate", lambda _: foreseen.roster)
    assert document.report is foreseen and one_more().points == 30
    document.undo()
    assert one_more().points == 20
