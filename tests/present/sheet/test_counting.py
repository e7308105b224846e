import pytest
from msgspec.structs import replace

from armybuilder.present.sheet.counting import (
    Zone,
    action_name,
    count_after,
    stays_legal,
    word_for_all,
)
from armybuilder.present.sheet.lines import Key, Mark, OptionLine, Part

PIKE = OptionLine(
    key=Key(Part.CONTROL), name="Pike", mark=Mark.STEPPER, count=2, most=5, out_of=5, price="+1"
)
TICK, RADIO = {"mark": Mark.TICK}, {"mark": Mark.RADIO}


@pytest.mark.parametrize(
    ("changes", "zone", "count"),
    [
        ({}, Zone.MORE, 3),
        ({}, Zone.ROW, 3),
        ({}, Zone.FEWER, 1),
        ({}, Zone.COUNT, None),
        ({"step": 3}, Zone.MORE, 5),
        ({"step": 3}, Zone.FEWER, 0),
        ({"count": 0}, Zone.FEWER, None),
        ({"standard": True}, Zone.FEWER, None),
        ({"count": 5}, Zone.MORE, None),
        ({"most": 2}, Zone.MORE, 3),
        ({"is_model": True}, Zone.ROW, None),
        ({**TICK, "count": 0, "whole": 3}, Zone.ROW, 3),
        ({**TICK, "count": 3, "whole": 3}, Zone.ROW, 0),
        ({**TICK, "count": 1}, Zone.FEWER, 0),
        ({**TICK, "count": 0}, Zone.FEWER, None),
        ({**RADIO, "count": 2, "whole": 3}, Zone.ROW, 3),
        ({**RADIO, "count": 3, "whole": 3}, Zone.ROW, None),
        ({**RADIO, "count": 1}, Zone.FEWER, None),
    ],
)
def test_what_a_click_asks_for(changes, zone, count):
    assert count_after(replace(PIKE, **changes), zone) == count


@pytest.mark.parametrize(
    ("changes", "word", "count"),
    [
        ({}, "All", 5),
        ({"rest": 4}, "Rest", 4),
        ({"rest": 5}, "All", 5),
        ({"count": 5}, "None", 0),
        ({"count": 5, "compulsory": True}, "", None),
        ({"most": 4}, "", 4),
        ({"most": 3, "out_of": 3}, "All", 3),
        ({"count": 0, "most": 2, "out_of": 2}, "", 2),
    ],
)
def test_the_button_for_every_model(changes, word, count):
    line = replace(PIKE, **changes)
    assert (word_for_all(line), count_after(line, Zone.ALL)) == (word, count)


@pytest.mark.parametrize(
    ("changes", "fewer", "more"),
    [
        ({"least": 1, "most": 3}, True, True),
        ({"least": 2, "most": 2}, False, False),
        ({"most": None}, True, True),
        ({"locked": True}, True, False),
    ],
)
def test_a_button_knows_whether_it_stays_within_the_limits(changes, fewer, more):
    line = replace(PIKE, **changes)
    assert (stays_legal(line, Zone.FEWER), stays_legal(line, Zone.MORE)) == (fewer, more)


@pytest.mark.parametrize(
    ("changes", "count", "name"),
    [
        ({}, 3, "3 × Pike"),
        ({}, 0, "Remove Pike"),
        (TICK, 1, "Take Pike"),
        ({"key": Key(Part.FAVOURITE)}, 1, "Single out Pike"),
        ({"key": Key(Part.ATTACHMENT)}, 1, "Attach to Pike"),
        ({"key": Key(Part.ATTACHMENT)}, 0, "Detach from Pike"),
    ],
)
def test_an_edit_is_named_for_undo(changes, count, name):
    assert action_name(replace(PIKE, **changes), count) == name


def test_a_line_is_spoken_with_its_count_price_and_lock():
    assert PIKE.spoken == "Pike, 2 of 5, +1"
    assert replace(PIKE, **TICK, locked=True).spoken == "Pike, +1, locked"
