import pytest

from tests.app.toy_game import write_game


@pytest.fixture
def game(tmp_path):
    """The folder of a tiny game in the community's format."""
    return write_game(tmp_path / "game")
