import pytest

from armybuilder.engine import walk_controls
from tests.armies import Army


@pytest.mark.parametrize(
    ("unit", "upgrade", "summary"),
    [
        (
            "Reconnaissance Troop",
            "Voidjumpers",
            "M 10; gains Antigrav, Bulky (2), Deep Strike and Firestorm.",
        ),
        (
            "Grenadier Troop",
            "Exo-riggers",
            "SAV 3+, INV 6+; gains Heavy, Bulky (2) and Slow and Purposeful. "
            "Sergeant: IN 7; gains Battlesmith (1).",
        ),
        (
            "Command Troop",
            "Upgrade Bodyguard to Grenadier Bodyguard",
            "Bodyguard: becomes Grenadier Bodyguard; SAV 4+.",
        ),
    ],
)
def test_an_upgrade_is_summed_up_from_its_effects(unit, upgrade, summary):
    army = Army()
    added = army.add(unit)
    controls = walk_controls(army.report.sheet(added))
    assert next(control for control in controls if control.name == upgrade).summary == summary
