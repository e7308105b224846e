import pytest

from tests.sources.community.invented import Army, catalogue, write_set


@pytest.fixture
def army(tmp_path):
    """Makes a list on a tiny invented catalogue."""

    def make(*roots, system=None, limit=None, **more):
        data = catalogue(selectionEntries=list(roots), **more)
        return Army(write_set(tmp_path, [data], system), limit)

    return make
