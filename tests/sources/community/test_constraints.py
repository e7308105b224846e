import pytest

from tests.sources.community.invented import change, counting, entry, has, limit, upgrade


@pytest.mark.parametrize("scope", ["self", "cart"])
def test_what_an_entry_must_hold_is_asked_only_once_it_is_taken(army, scope):
    least = limit("min", 10, scope, field="pts", childId="any")
    cart = upgrade("cart", constraints=[least], selectionEntries=[upgrade("crate", 10)])
    built = army(entry("scout", selectionEntries=[cart]))
    scout = built.add("scout")
    assert not built.messages
    taken = built.give(scout, "cart")
    assert len(built.messages) == 1
    built.give(taken, "crate")
    assert not built.messages


@pytest.mark.parametrize(
    ("most", "modifier", "reason"),
    [
        (0, change("set", "max", 1, has("guide")), "needs Guide"),
        (0, change("set", "max", -1, has("guide", 2)), "needs 2 or more Guide"),
        (1, change("set", "max", 0, has("scout")), "is not available with Scout"),
        (
            0,
            change("increment", "max", 1, repeats=[counting("any", field="pts", value=1000)]),
            "needs 1,000 or more points spent",
        ),
    ],
)
def test_a_maximum_of_none_says_what_would_raise_it(army, most, modifier, reason):
    lord = entry("lord", constraints=[limit("max", most, "roster")], modifiers=[modifier])
    built = army(lord, entry("scout"), entry("guide"))
    built.add("scout")
    built.add("lord")
    assert built.messages == [f"Lord: it {reason}; remove it."]


def test_a_force_that_limits_its_own_size_counts_units(army):
    band = {"id": "band", "name": "Band", "constraints": [limit("max", 1, "self")]}
    built = army(entry("scout"), system={"forceEntries": [band]})
    built.add("scout")
    built.add("scout")
    assert built.messages == ["Band: may have at most 1 unit, but has 2; remove 1."]
