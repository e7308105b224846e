import difflib
import json
from dataclasses import replace
from pathlib import Path

import pytest

from armybuilder.engine import edits, evaluate
from armybuilder.files.errors import InputError
from armybuilder.formats.army.reading import read_army
from armybuilder.formats.army.writing import write_army
from armybuilder.roster.model import JOINS, RIDES_IN, Attachment, SlotNote
from armybuilder.roster.tree import (
    change_force,
    change_selection,
    find_selection,
    stored_selections,
)
from tests.lists import bundled

SAMPLES = Path(__file__).parents[2] / "samples"
SAMPLE = (SAMPLES / "version-1.army").read_bytes()
SECOND = (SAMPLES / "version-2.army").read_bytes()


def opened(data):
    return evaluate(read_army(data).roster, bundled())


def test_the_sample_of_version_1_opens():
    report = opened(SAMPLE)
    troop = report.units[1]
    assert (report.points, report.limit, report.verdict) == (275, 1000, "legal")
    assert report.roster.name == 'Zażółć "Sample" company'
    assert report.roster.note == "First line.\nSecond line."
    assert (troop.custom_name, troop.note) == ("The Lucky Third", "Holds the left.")
    assert troop.prime == "Master Sergeant"


def ties(report):
    names = {unit.id: unit.name for unit in report.units}
    return [
        (unit.name, each.key, names[each.to])
        for unit in report.units
        for each in find_selection(report.roster, unit.id).attachments
    ]


def test_the_sample_of_version_2_opens_and_is_saved_whole():
    for report in (opened(SECOND), opened(write_army(opened(SECOND)))):
        roster = report.roster
        assert (roster.player, roster.event.text) == (
            "Sam",
            'name = "Winter muster"\npoints = 1000\n',
        )
        assert [data.name for data in roster.other_data] == ["Horus Heresy 3rd Edition"]
        assert [(each.faction, each.unit.children[0].amount) for each in roster.bench] == [
            ("imperialis-militia", 3)
        ]
        assert ties(report) == [
            ("Command Troop", JOINS, "Infantry Troop"),
            ("Infantry Troop", RIDES_IN, "Militia Utility Hauler"),
        ]
        assert roster == read_army(SECOND).roster


def test_the_bench_costs_nothing_and_keeps_its_ids():
    roster = read_army(SECOND).roster
    assert opened(SECOND).points == evaluate(replace(roster, bench=()), bundled()).points
    copied = edits.duplicate(roster, bundled(), roster.forces[0].forces[0].id)
    ids = [selection.id for selection in stored_selections(copied)]
    assert len(ids) == len(set(ids))


def test_a_copied_leader_joins_the_copied_unit_and_a_removed_transport_leaves_no_tie():
    report = opened(SECOND)
    copied = edits.duplicate(report.roster, bundled(), report.units[0].force_id)
    units = evaluate(copied, bundled()).units
    assert find_selection(copied, units[3].id).attachments[0].to == units[4].id
    hauler = next(unit for unit in report.units if unit.name == "Militia Utility Hauler")
    removed = evaluate(edits.remove(report.roster, bundled(), hauler.id), bundled())
    assert ties(removed) == [("Command Troop", JOINS, "Infantry Troop")]


def test_whole_numbers_may_have_been_saved_with_a_point():
    again = json.dumps(json.loads(SAMPLE, parse_int=float)).encode()
    assert read_army(again) == read_army(SAMPLE)


def test_one_edit_changes_one_line():
    report = opened(SAMPLE)
    named = evaluate(edits.set_custom_name(report.roster, report.units[0].id, "HQ"), bundled())
    lines = (write_army(each).decode().splitlines() for each in (report, named))
    assert [line[0] for line in difflib.ndiff(*lines) if line[0] in "+-"] == ["-", "+"]


def test_what_the_data_lacks_is_kept_flagged_and_saved_again():
    report = opened(SAMPLE.replace(b'"fire-support-troop"', b'"withdrawn"'))
    again = opened(write_army(report))
    assert (again.roster, again.points, again.verdict) == (report.roster, 275, "unchecked")
    assert "Fire Support Troop" in again.problems[0].message


def test_attachments_and_slot_notes_survive():
    report = opened(SAMPLE)
    leader, led = report.units[:2]
    joined = {"attachments": (Attachment("joins", led.id),), "primary": "hq"}
    roster = change_selection(report.roster, leader.id, lambda old: [replace(old, **joined)])
    notes = (SlotNote("troops", "Line", "Hold"),)
    roster = change_force(roster, led.force_id, lambda old: [replace(old, slot_notes=notes)])
    again = opened(write_army(evaluate(roster, bundled())))
    stored = find_selection(again.roster, again.units[0].id)
    assert again.roster == roster
    assert (stored.attachments[0].to, stored.primary) == (again.units[1].id, "hq")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 3, "new": 0', "newer Army Builder; update"),
        ('"amount": 3', '"amuont": 3', 'Fire Team: unknown key "amuont"; did you mean "amount"'),
        ('"amount": 3', '"amount": 999999999', "from 1 to 9,999"),
        ('"amount": 3', '"amount": true', "should be a whole number"),
        ('"price": 20', '"price": "free"', '"price" should be a number'),
        ('"amount": 3', '"attachments": [{"id": "a", "to": 4}]', "that nothing has"),
        ('"id": "fire-team"', '"note": ""', '"id" is missing'),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, words):
    with pytest.raises(InputError, match=words):
        read_army(SAMPLE.replace(old.encode(), new.encode()))


def test_too_many_selections_are_refused():
    value = json.loads(SAMPLE)
    value["forces"][0]["selections"] = [{"id": "a"}] * 20_001
    with pytest.raises(InputError, match="more than 2,000"):
        read_army(json.dumps(value).encode())
