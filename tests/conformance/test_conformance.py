import pytest

from tests.conformance.runner import read_case, run_case
from tests.outside import SHARED, needs_shared, shared_path

CASES = sorted((SHARED / "conformance").rglob("*.y*ml")) if SHARED else []


@needs_shared
def test_the_suite_holds_cases():
    assert CASES, f"{shared_path('conformance')} is empty"


@needs_shared
@pytest.mark.conformance
@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_case(path, tmp_path, record_property):
    for note in sorted(run_case(read_case(path.read_text(encoding="utf-8")), tmp_path)):
        record_property("note", note)
