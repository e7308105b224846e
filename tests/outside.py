"""Finds the community's data, rosters and conformance suite, which are not ours to ship."""

import os
from pathlib import Path

import pytest

_SETTING = os.environ.get("ARMYBUILDER_SHARED")
SHARED = Path(_SETTING) if _SETTING else None
WHY_SKIPPED = "ARMYBUILDER_SHARED does not name a folder of community data"

needs_shared = pytest.mark.skipif(SHARED is None, reason=WHY_SKIPPED)


def shared_path(relative):
    """Skips the test when no folder is named, and fails it when the folder lacks the file."""
    if SHARED is None:
        pytest.skip(WHY_SKIPPED)
    path = SHARED / relative
    assert path.exists(), f"{path} is missing"
    return path
