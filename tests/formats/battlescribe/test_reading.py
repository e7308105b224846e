import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.engine import Breach, Verdict
from armybuilder.files.errors import InputError
from armybuilder.formats.battlescribe.elements import looks_like_roster
from armybuilder.formats.battlescribe.matching import (
    cost_differences,
    match_roster,
    unmatched_count,
)
from armybuilder.formats.battlescribe.reading import parse_roster
from armybuilder.roster.tree import all_selections
from tests.formats.battlescribe.rosters import (
    WATCH,
    as_json,
    as_xml,
    bows,
    chosen,
    guard,
    host,
    opened,
    pikemen,
    pikes,
    points,
    roster,
)


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def loadouts(report):
    return [
        (stack.amount, {child.key: child.amount for child in stack.children})
        for stack in report.roster.forces[0].selections[0].children
    ]


def test_a_file_says_what_it_needs_without_any_data(saved):
    file = parse_roster(saved(WATCH))
    assert (file.name, file.system_id) == ("Café watch", "skirmish")
    assert (file.system_name, file.costs) == ("Border Skirmish", {"pts": 131})


def test_numbers_become_amounts_for_each_parent(saved, skirmish):
    report = opened(saved(WATCH), skirmish)
    assert loadouts(report) == [(4, {"to-arms/to-bow": 2}), (1, {"to-arms/pike": 1}), (1, {})]
    assert (report.points, report.limit, report.verdict) == (131, 150, Verdict.LEGAL)


def test_a_total_that_differs_from_the_file_is_reported(saved, skirmish):
    honest, cheap = (saved({**WATCH, "costs": points(total)}) for total in (131.00000001, 120))
    assert cost_differences(parse_roster(honest), opened(honest, skirmish)) == ()
    (difference,) = cost_differences(parse_roster(cheap), opened(cheap, skirmish))
    assert str(difference) == "The file says 120 pts, but the list comes to 131."


def test_wargear_that_does_not_divide_splits_the_stack(skirmish):
    report = opened(as_json(roster(guard(pikemen(5, pikes(4), bows(1))))), skirmish)
    assert loadouts(report) == [(4, {"to-arms/pike": 1}), (1, {"to-arms/to-bow": 1})]


@given(st.integers(1, 10), st.lists(st.integers(1, 25), max_size=4))
def test_splitting_keeps_every_total(skirmish, models, numbers):
    report = opened(as_json(roster(guard(pikemen(models, *map(pikes, numbers))))), skirmish)
    assert report.points == 5 + 10 * models + sum(numbers)


def test_two_of_a_root_entry_are_two_units_and_none_is_mentioned(skirmish):
    data = as_json(roster(chosen("Reeve", "reeve", 2), chosen("Pike Guard", "guard", 0)))
    matched = match_roster(parse_roster(data), skirmish)
    assert [(s.key, s.amount) for s in all_selections(matched.roster)] == [("reeve", 1)] * 2
    assert matched.notes == ("Pike Guard is left out, as the file has 0 of it.",)


def test_a_file_without_numbers_opens_and_says_so(skirmish):
    file = parse_roster(as_json(roster({"name": "Reeve", "entryId": "reeve"})))
    assert not file.has_counts
    assert "no numbers" in match_roster(file, skirmish).notes[0]


@pytest.mark.parametrize(
    ("entry_id", "group_id", "key"),
    [
        ("to-guard::to-spare-bow::bow", "to-guard::spare", "spare/to-spare-bow"),
        ("old::older::bow", "old::spare", "spare/to-spare-bow"),
        ("old::older::bow", "old::arms-list", "to-arms/to-bow"),
        ("old::pike", "gone", "to-arms/pike"),
    ],
)
def test_an_entry_is_found_after_its_links_have_changed(skirmish, entry_id, group_id, key):
    data = as_json(roster(guard(pikemen(1, chosen("?", entry_id, entryGroupId=group_id)))))
    assert loadouts(opened(data, skirmish)) == [(1, {key: 1})]
    assert unmatched_count(parse_roster(data), skirmish) == 0


def test_names_are_the_last_resort_and_are_owned_up_to(skirmish):
    renumbered = host(chosen("REEVE", "new"), entryId="new", catalogueId="new")
    file = parse_roster(as_json(roster(forces=[renumbered])))
    matched = match_roster(file, skirmish)
    (force,) = matched.roster.forces
    assert (force.faction, force.key, force.selections[0].key) == ("wardens", "host", "reeve")
    assert len(matched.notes) == unmatched_count(file, skirmish) == 3


def test_what_the_data_lacks_keeps_its_price_and_is_flagged(saved, skirmish):
    drums = chosen("Drum", "to-guard::drum", 2, costs=points(14))
    report = opened(saved(roster(guard(pikemen(2, drums)))), skirmish)
    assert (report.points, report.verdict) == (39, Verdict.UNCHECKED)
    assert [(p.rule, "Drum" in p.message) for p in report.problems] == [(Breach.UNKNOWN, True)]


@pytest.mark.parametrize(
    ("cost_type", "value", "expected"),
    [("pts", 0, ()), ("pts", -1, ()), ("favours", 0, (("favours", 0),)), ("pts", "", ())],
)
def test_limits_come_from_the_file_only(skirmish, cost_type, value, expected):
    data = as_xml(roster(costLimits=[{"costTypeId": cost_type, "value": value}]))
    assert opened(data, skirmish).roster.limits == expected


def test_json_may_hold_a_number_where_a_name_belongs():
    assert parse_roster(as_json(roster(name=2000))).name == "2000"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: f"\n```\n{text}\n```\n".encode(),
        lambda text: zipped(anything=text.encode()),
    ],
)
def test_a_file_saved_another_way_reads_the_same(saved, resave):
    data = resave(saved(WATCH).decode())
    assert looks_like_roster(data)
    assert parse_roster(data) == parse_roster(saved(WATCH))


@pytest.mark.parametrize("data", [b"", b"Name: Levy", b'{"format": 1}', b"\x00\x01\x02" * 50])
def test_other_files_are_left_to_other_readers(data):
    assert not looks_like_roster(data)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (json.dumps({"army": {"option_id": "(roster)", "options": []}}).encode(), "use Export"),
        (b"<catalogue/>", "game data, not a list"),
        (zipped(game=b'{"gameSystem": {}}'), "game data, not a list"),
        (b"// From Sunday\n" + as_json(WATCH), "line 1: not valid JSON"),
        (b"<html/>", "web page"),
        (b"<svg/>", "not a BattleScribe or New Recruit roster"),
        (b"<roster/>", "which game"),
        (zipped(a=b"<roster/>", b=b"<roster/>"), "one file"),
        (as_xml(WATCH)[:300], "cut short"),
        (b'<!DOCTYPE r [<!ENTITY a "b">]><roster>&a;</roster>', "entities"),
        (as_xml(roster(guard(pikemen(999_999_999)))), "line 7: 999,999,999 of Pikeman is more"),
        (as_json(roster(guard(pikemen(-2)))), r"selections\[0\]: there cannot be -2 of Pikeman"),
        (as_json(roster(guard(pikemen("many")))), 'number should be a number, not "many"'),
        (as_json(roster(forces="none")), '"forces" should be a list'),
        (as_json(roster(*[chosen("Reeve", "reeve", 9000)] * 3)), "more than 2,000"),
        (as_json(roster(guard(pikemen(9000, *[pikes(1)] * 3000)))), "more than 2,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(data, words):
    with pytest.raises(InputError, match=words):
        parse_roster(data)
