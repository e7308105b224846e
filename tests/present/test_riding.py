import pytest

from armybuilder.engine import edits
from armybuilder.present.names import unit_labels
from armybuilder.present.riding import in_brief, ties_by_unit
from armybuilder.roster.model import RIDES_IN

OFFICERS = "Force Commander, Militia Lieutenant of Command Troop"


def said(army, unit):
    ties = ties_by_unit(army.report).get(unit, ())
    return in_brief(army.report, army.unit(unit), unit_labels(army.report)), *map(str, ties)


@pytest.mark.parametrize(
    ("who", "phrases"),
    [
        ("hauler", ("22 of 22 places", f"Carries 22 of 22 (Infantry Troop, {OFFICERS})")),
        (
            "troop",
            (
                "In Militia Utility Hauler",
                "Rides in Militia Utility Hauler",
                f"Joined by {OFFICERS}",
            ),
        ),
        (
            "commander",
            ("With Infantry Troop", "Joins Infantry Troop", "Rides in Militia Utility Hauler"),
        ),
        (
            "command",
            (
                "Militia Lieutenant with Infantry Troop",
                "Joins Infantry Troop (Militia Lieutenant only)",
            ),
        ),
        ("medic", ("",)),
    ],
)
def test_each_unit_says_whom_it_is_with(convoy, who, phrases):
    assert said(convoy, getattr(convoy, who)) == phrases


def test_a_bodyguard_rides_without_its_officer(convoy):
    convoy.edit(edits.set_partner, convoy.command, RIDES_IN, convoy.rhino)
    assert said(convoy, convoy.rhino) == ("4 of 12 places", "Carries 4 of 12 (Command Troop)")
    assert said(convoy, convoy.command)[0] == "In Rhino"


def test_a_unit_on_foot_names_only_its_leaders(convoy):
    convoy.edit(edits.set_partner, convoy.troop, RIDES_IN, None)
    assert said(convoy, convoy.troop) == ("", f"Joined by {OFFICERS}")
