import pytest

from armybuilder.engine import edits
from armybuilder.engine.edits import Tuning, Tweak
from armybuilder.present.editor.tuning import nothing_found, standing, tuning_row


@pytest.mark.parametrize(
    ("limit", "said", "advice"),
    [
        (None, "has no limit.", "Type a limit"),
        (365, "is exactly on its limit of 365 pts.", "nothing to change"),
        (366, "is 1 pt under its limit of 366 pts. Click a choice: each keeps it legal.", "Add a"),
        (350, "is 15 pts over its limit of 350 pts. Click a choice: none adds a problem.", "bench"),
    ],
)
def test_how_far_the_list_is_from_its_limit(army, limit, said, advice):
    army.edit(edits.set_limit, limit)
    assert standing(army.report) == f"This list {said}"
    assert advice in nothing_found(army.report)


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        (("", "", "", 1, 0), "Remove Infantry Troop #2"),
        (("Krak grenades", "", "", 0, 1), "Infantry Troop #2: add Krak grenades"),
        (("Bayonet", "", "", 2, 5), "Infantry Troop #2: add 3 × Bayonet, making 5"),
        (("Bayonet", "", "", 2, 0), "Infantry Troop #2: remove 2 × Bayonet"),
        (("Bolter", "Boss", "Rifle", 0, 1), "Infantry Troop #2, Boss: Bolter in place of Rifle"),
    ],
)
def test_a_change_is_told_with_its_unit_and_price(army, change, sentence):
    tuning = Tuning(((Tweak(army.second, "Infantry Troop", *change), 5),), army.roster, 998)
    row = tuning_row(army.report, tuning, 0)
    assert (row.text, row.detail) == (f"{sentence} (+5)", "1 change, 2 left")
    assert (row.cells[0][:2], row.key, row.value) == (("998", "text"), 0, tuning)


def test_changes_that_land_on_the_limit_say_so(army):
    levy = Tweak(None, "Levy Troop", "", "", "", 0, 1), 80
    row = tuning_row(army.report, Tuning((levy, levy), army.roster, 1000), 0)
    assert row.text.splitlines() == ["Add Levy Troop (+80)"] * 2
    assert (row.detail, row.cells[0][:2]) == ("2 changes, exactly on the limit", ("1,000", "good"))
