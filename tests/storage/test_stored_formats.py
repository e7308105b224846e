"""A home folder as each released format wrote it must open for ever."""

import shutil
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from armybuilder.files.trees import content_hash, read_tree
from armybuilder.sources.datasheets.loading import load_bundled
from armybuilder.storage.bin import Bin
from armybuilder.storage.datasets.store import DataSets
from armybuilder.storage.history import History
from armybuilder.storage.journal import Journal
from armybuilder.storage.settings import Settings
from tests.lists import outlined, report_of

WHEN = datetime(2026, 6, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def version_1(home):
    shutil.copytree(Path(__file__).parent / "samples" / "version-1", home, dirs_exist_ok=True)


def test_settings():
    assert Settings().get("theme", "") == "dark"


def test_journal():
    with closing(Journal()) as journal:
        (entry,) = journal.claim_orphans()
    assert entry[1:] == ("Levy", Path("/lists/Levy.army"), WHEN, b"unsaved", None)


def test_bin():
    (item,) = Bin().items()
    assert (item.title, item.when) == ("Levy", WHEN)
    assert Bin().restore(item).read_bytes() == b"deleted"


def test_history(home, clock, tmp_path):
    History(clock).keep(tmp_path / "Levy.army", b"saved")
    (file,) = home.glob("history/v1/Levy-*/*")
    assert (file.name, file.read_bytes()) == ("000001-20260601T120000Z.army", b"saved")


def test_installed_data():
    (data_set,) = DataSets(describe=None).installed()
    assert data_set[1:7] == ("skirmish-id", "Skirmish", "club/game", True, date(2026, 3, 1), WHEN)
    assert content_hash(read_tree(data_set.path, [".gst"])) == data_set.hash


def test_uses_of_installed_data():
    sets = DataSets(describe=None)
    assert sets.files_using(*sets.installed()) == [Path("/lists/Levy.army")]


def test_own_datasheet():
    catalogue = load_bundled()
    text = outlined("Tactical Support{Sapper Troop{4x Sapper; 1x Sapper{Flamer; Melta bombs}}}")
    assert not catalogue.warnings
    assert report_of(text, catalogue).points == 40 + 7 + 5 + 10
