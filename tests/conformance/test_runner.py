"""The runner itself must be strict: each way of falsifying a sound case has to fail."""

import pytest

from tests.conformance.runner import read_case, run_case

CASE = """
id: invented
setup:
  gameSystem:
    costTypes: [{id: pts, name: pts, defaultCostLimit: 5}]
    forceEntries: [{id: band, name: Band}]
  catalogues:
    - id: rangers
      selectionEntries:
        - id: scout
          name: Scout
          costs: [{typeId: pts, value: 0.1}]
          selectionEntries:
            - {id: bow, name: Bow, constraints: [{id: one, type: max, value: 1}]}
steps:
  - {action: addForce, id: f, forceEntryId: band}
  - {action: selectEntry, id: s, forceId: "${{ steps.f.forceId }}", entryId: scout}
  - action: selectChildEntry
    id: b
    forceId: ${{ steps.f.forceId }}
    selectionId: ${{ steps.s.selectionId }}
    entryId: bow
  - {action: duplicateForce, forceId: "${{ steps.f.forceId }}"}
  - {action: duplicateSelection, forceId: "${{ steps.f.forceId }}",
     selectionId: "${{ steps.s.selectionId }}"}
  - {action: setCostLimit, costTypeId: pts, value: 0.2}
  - action: reload
  - action: setSelectionCount
    forceId: ${{ steps.f.forceId }}
    selectionId: ${{ steps.b.selectionId }}
    count: 2
  - expectedState:
      costs: [{typeId: pts, value: 0.3}]
      costLimits: [{name: pts, value: 0.2}]
      forces:
        - selections: [{name: Scout, children: [{number: 2}]}, {children: [{number: 1}]}]
        - {}
      errors:
        - {on: selection bow, from: bow/one}
        - {on: roster, from: costLimits/pts}
      engines:
        newrecruit:
          costs: [{typeId: pts, value: 0.30000000000000004}]
"""


def test_a_sound_case_passes_and_names_its_deviation(tmp_path):
    (note,) = run_case(read_case(CASE), tmp_path)
    assert "floating point" in note


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("{number: 2}", "{number: 3}"),
        ("{number: 2}", "{number: 2, hidden: true}"),
        ("{number: 2}", "{number: 2, colour: red}"),
        ("0.30000000000000004", "1.30000000000000004"),
        ("        - {}\n", ""),
        ("on: selection bow", "on: selection scout"),
        ("from: bow/one", "from: bow/two"),
        ("        - {on: roster, from: costLimits/pts}\n", ""),
        ("      errors:", "      errorCount: 3\n      errorsContain:"),
        ("action: reload", "action: shuffle"),
        ("action: reload", "{action: reload, twice: true}"),
        ("steps.b.selectionId", "steps.c.selectionId"),
        ("id: invented", "id: invented\nengines: {newrecruit: fail}"),
        ("id: invented", "id: invented\nnotes: none"),
    ],
)
def test_a_falsified_case_fails(tmp_path, true, false):
    assert true in CASE
    with pytest.raises((AssertionError, KeyError)):
        run_case(read_case(CASE.replace(true, false)), tmp_path)
