import pytest

from tests.sources.community.invented import Army, as_json, as_xml, catalogue, write_set


@pytest.fixture(params=[as_json, as_xml], ids=["json", "xml"])
def army(request, tmp_path):
    """Makes a list on one catalogue, written in each of the two formats."""

    def make(*roots, system=None, limit=None, **more):
        data = catalogue(selectionEntries=list(roots), **more)
        return Army(write_set(tmp_path, [data], system, request.param), limit)

    return make
