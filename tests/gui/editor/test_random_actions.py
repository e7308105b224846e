"""ARMYBUILDER_SOAK=1 makes this thousands of actions."""

import os

import pytest

from tests.gui.random_play import play

ACTIONS = 1500 if os.environ.get("ARMYBUILDER_SOAK") else 50


@pytest.mark.parametrize("case", ["fire-support-autocannons", "army-1000-cult-rising"])
def test_the_screen_always_agrees_with_a_fresh_report(app, case):
    app.open(case)
    play(app, case, ACTIONS)
