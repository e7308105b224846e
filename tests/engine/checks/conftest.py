import pytest

from armybuilder.sources.community.loading import load_community
from tests.sources.community.invented import Army, catalogue, write_set


@pytest.fixture
def army_under(tmp_path):
    """Like `army`, but under the given lines of conventions.toml."""

    def make(conventions, *roots, system=None):
        write_set(tmp_path, [catalogue(selectionEntries=list(roots))], system)
        (tmp_path / "conventions.toml").write_text(f'[[systems]]\nsystem = "system"\n{conventions}')
        return Army(load_community(tmp_path, tmp_path))

    return make
