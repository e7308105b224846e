import pytest

from armybuilder.sources.community.loading import load_community
from tests.formats.battlescribe.rosters import as_json, as_xml
from tests.formats.invented import write_skirmish


@pytest.fixture(scope="session")
def skirmish(tmp_path_factory):
    return load_community(write_skirmish(tmp_path_factory.mktemp("skirmish")))


@pytest.fixture(params=[as_json, as_xml])
def saved(request):
    return request.param
