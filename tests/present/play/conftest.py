import pytest

from armybuilder.app.data.game_data import load_data
from armybuilder.app.opening import open_list
from armybuilder.present.play.briefing import Briefing
from tests.lists import case_report
from tests.outside import shared_path


@pytest.fixture(scope="session")
def clans():
    return Briefing(case_report("army-3000-mining-clans"))


@pytest.fixture(scope="session")
def angels():
    data = load_data(shared_path("catalogues/hh3-2025-11.zip"))
    return Briefing(open_list(shared_path("rosters/hh3/dark-angels-2998.rosz"), data).report)
