from pathlib import Path

import pytest

from tests.conformance.runner import read_case, run_case

CASES = read_case(Path(__file__).with_name("invented_cases.yaml").read_text(encoding="utf-8"))
SYSTEM = {
    "costTypes": [{"id": "pts", "name": "pts"}],
    "forceEntries": [{"id": "band", "name": "Band"}],
}


def taking(path):
    root, _, child = path.partition("/")
    step = {"action": "selectEntry", "id": path, "forceId": "${{ steps.band.forceId }}"}
    if not child:
        return {**step, "entryId": root}
    parent = "${{ steps." + root + ".selectionId }}"
    return {**step, "action": "selectChildEntry", "selectionId": parent, "entryId": child}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, tmp_path):
    setup = {
        "gameSystem": {**SYSTEM, **case.get("gameSystem", {})},
        "catalogues": [{"id": "rangers", **case["catalogue"]}],
    }
    steps = [
        {"action": "addForce", "id": "band", "forceEntryId": "band"},
        *map(taking, case["take"]),
        {"expectedState": case["expect"]},
    ]
    run_case({"id": case["id"], "setup": setup, "steps": steps}, tmp_path)
