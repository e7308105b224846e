from datetime import datetime, timedelta

import pytest

from armybuilder.engine import edits
from armybuilder.present import wording
from armybuilder.present.dates import when_text
from tests.formats.bridge.shapes import militia


@pytest.mark.parametrize(
    ("name", "short"),
    [("x" * 60, "x" * 60), ("x" * 61, "x" * 59 + "…"), ("x" * 58 + " yyy", "x" * 58 + "…")],
)
def test_a_long_name_is_cut_to_sixty_characters(name, short):
    assert wording.brief(name) == short


def test_a_unit_s_full_name_has_the_player_s_after_it():
    army = militia()
    troop = army.add("Levy Troop")
    army.roster = edits.set_name(edits.set_custom_name(army.roster, troop, "Dregs"), " ")
    assert wording.full_name(army.unit(troop)) == "Levy Troop “Dregs”"
    assert wording.list_name(army.report) == "Untitled list"


def test_only_the_last_two_days_go_by_name():
    morning = datetime.now().replace(hour=9, minute=5)
    assert when_text(morning) == "Today, 09:05"
    assert when_text(morning - timedelta(days=1)) == "Yesterday, 09:05"
    assert when_text(datetime(2020, 3, 7, 18, 30)) == "7 Mar 2020, 18:30"
