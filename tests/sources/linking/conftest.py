import pytest

from armybuilder.app.data.game_data import data_sets, load_data
from tests.sources.linking.legions import write_legions


@pytest.fixture
def data(tmp_path):
    """Installed, as a player would have it."""
    return load_data(data_sets().add(write_legions(tmp_path / "legions")).data_set.path)
