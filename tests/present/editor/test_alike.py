import pytest

from armybuilder.engine import edits
from armybuilder.present.editor.alike import spread_rows, spread_title
from tests.present.reading import told


def rows(army, source, other):
    return spread_rows(edits.spreads(army.report, source, [other]), 1)


def test_each_difference_is_offered_with_its_price_after_all_of_them(army):
    army.take(army.first, "Krak grenades")
    army.take(army.first, "Militia Infantry", "Bayonet", count=2)
    first, *others = told(rows(army, army.first, army.second))
    assert first == "Arm them all as this one | changes 1 unit | +17"
    assert sorted(others) == [
        "2 × Bayonet | Militia Infantry · changes 1 unit | +2",
        "Take Flamer | Militia Infantry · changes 1 unit | +5",
        "Take Krak grenades | changes 1 unit | +10",
    ]
    back = told(rows(army, army.second, army.first))
    assert "Remove Krak grenades | changes 1 unit | −10" in back


@pytest.mark.parametrize(("limit", "icon"), [(370, ""), (369, "warning")])
def test_a_spread_warns_of_a_problem_that_it_would_bring(army, limit, icon):
    army.edit(edits.set_limit, limit)
    row = rows(army, army.first, army.second)[-1]
    assert (row.icon, "369" in row.detail, row.value.price) == (icon, bool(icon), 5)


def test_with_nothing_to_spread_it_says_why(army):
    assert told(spread_rows([], 0)) == ["The army has no other unit of this kind."]
    assert told(spread_rows([], 1)) == ["They have all that this one has, as far as they may."]
    titles = [spread_title(army.unit(army.first), others) for others in (0, 2)]
    assert titles == ["Infantry Troop", "From this Infantry Troop to 2 others"]
