import pytest

from armybuilder.app.data.game_data import DataNotInstalled, data_sets
from armybuilder.app.incoming.pasting import draft_of
from armybuilder.files.errors import InputError, Remedy
from tests.app.toy_game import LIST, write_game


@pytest.mark.parametrize(
    "text",
    [
        "Faction: Dark Angels\nCrusade Primary Detachment\n  Centurion",
        "Iron Warriors 1000 pts\nCenturion - 80\nTactical Squad - 100\nRhino - 60",
        "++ Crusade Primary Detachment (XX - Alpha Legion) [80Point(s)] ++\nCenturion [80Point(s)]",
        "Solar Auxilia - Mine - [65 Point(s)]\n\n# ++ Crusade Primary Detachment ++ [65 Point(s)]\n"
        "Line Command Section [65 Point(s)]:\nLasrifle Section [50 Point(s)]:",
    ],
)
def test_a_list_of_another_heresy_faction_names_the_data_to_install(text):
    with pytest.raises(DataNotInstalled, match="Horus Heresy 3rd Edition") as raised:
        draft_of(text)
    assert raised.value.suggestion


def test_a_faction_of_another_game_is_not_sent_to_the_heresy_data():
    with pytest.raises(InputError, match='no installed data has a faction called "Orks"') as raised:
        draft_of("Faction: Orks\nBoyz")
    assert raised.value.remedy is Remedy.ADD_DATA


def test_militia_that_name_their_enemy_need_no_data():
    assert draft_of("Militia against Night Lords\n\nCommand Troop\nSappers - 45").unread_units == 1


def test_a_list_that_installed_data_partly_reads_is_shown_with_its_doubts(tmp_path):
    data_sets().add(write_game(tmp_path))
    assert draft_of(f"{LIST}\n" + "  Sappers - 45\n" * 9).unread_units == 9
