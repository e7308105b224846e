from tests.sources.community.invented import SYSTEM, change, entry, has


def test_a_modifier_shows_a_hidden_cost_type(army):
    shown = change("set", "hidden", False, has("oracle"))
    fate = {"id": "fate", "name": "Fate", "hidden": True, "modifiers": [shown]}
    scout = entry("scout", costs=[{"typeId": "fate", "value": 2}])
    built = army(scout, entry("oracle", 5), system={"costTypes": [*SYSTEM["costTypes"], fate]})
    built.add("scout")
    assert (built.report.costs["Fate"], built.report.other_costs) == (2, {})
    built.add("oracle")
    assert built.report.other_costs == {"Fate": 2}
