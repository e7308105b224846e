import subprocess
import sys
from typing import get_args

from armybuilder.files import folders
from armybuilder.files.folders import bundled_folder, user_folder

KINDS = get_args(folders.UserFolderKind)


def test_one_variable_moves_every_folder(home):
    assert [user_folder(kind) for kind in KINDS] == [home / kind for kind in KINDS]


def test_lists_are_kept_where_a_player_would_look(monkeypatch):
    monkeypatch.delenv("ARMYBUILDER_HOME")
    assert user_folder("lists").parts[-2:] == ("Army Builder", "Lists")
    assert len({user_folder(kind) for kind in KINDS}) == len(KINDS)


def test_bundled_files_are_found_in_a_checkout_and_in_a_wheel(tmp_path, monkeypatch):
    package = tmp_path.resolve() / "armybuilder"
    monkeypatch.setattr(folders, "__file__", str(package / "files" / "folders.py"))
    uncached = bundled_folder.__wrapped__
    assert uncached("resources") == package.parent / "resources"
    (package / "_bundled" / "resources").mkdir(parents=True)
    assert uncached("resources") == package / "_bundled" / "resources"


def test_importing_loads_no_heavy_library():
    heavy = {"lxml", "rapidfuzz", "tomli", "zipfile", "ssl", "urllib.request", "platformdirs"}
    script = (
        "import sys; a = {*sys.modules};"
        "import armybuilder.storage.journal, armybuilder.storage.datasets.store;"
        "print(*{*sys.modules} - a)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "armybuilder.files" in loaded
    assert not heavy & set(loaded)
