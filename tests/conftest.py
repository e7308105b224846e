import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every per-user folder of every test lies in a folder of its own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ARMYBUILDER_HOME", str(folder))
    return folder
