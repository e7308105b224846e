import functools
import importlib
import os

import pytest

try:
    importlib.import_module("PySide6.QtWidgets")
except ImportError as error:
    if os.environ.get("CI"):
        raise
    pytest.skip(f"Qt cannot be loaded here: {error}", allow_module_level=True)

from armybuilder.gui import theme
from armybuilder.gui.widgets.tasks import wait_for_tasks

pytest.register_assert_rewrite(
    "tests.gui.player", "tests.gui.building", "tests.gui.windows", "tests.gui.random_play"
)


@pytest.fixture(scope="session")
def qapp_args():
    return theme.ARGUMENTS


@pytest.fixture(scope="session")
def themed_app(qapp, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARMYBUILDER_HOME", str(tmp_path_factory.mktemp("fonts")))
        theme.install("light")
    return qapp


@pytest.fixture(autouse=True)
def themed(themed_app, home):
    """Every test starts in the light theme and leaves no work running."""
    yield
    wait_for_tasks()
    if theme.mode() != "light":
        theme.set_mode("light")


@pytest.fixture(scope="session")
def examples_checked_once():
    from armybuilder.app.library import _checked

    once = functools.cache(_checked)
    return lambda item: once(item) if item.is_example else _checked(item)


@pytest.fixture
def app(qtbot, monkeypatch, examples_checked_once):
    """The main window, open on an empty library, and a player to work it."""
    from tests.gui.player import Player

    monkeypatch.setattr("armybuilder.app.library._checked", examples_checked_once)
    player = Player(qtbot)
    yield player
    player.quit()
