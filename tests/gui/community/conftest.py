import pytest

from tests.storage.github import serving


@pytest.fixture(autouse=True)
def github(monkeypatch):
    """Every download of these tests goes to a loopback server."""
    with serving() as server:
        monkeypatch.setenv("ARMYBUILDER_GITHUB_URL", server.url)
        yield server
