from dataclasses import replace

import pytest

from armybuilder.app.document import Document
from armybuilder.app.exporting import export_list
from armybuilder.engine import evaluate
from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.formats.army.reading import read_army
from armybuilder.formats.army.writing import write_army
from armybuilder.roster.tree import fresh_ids, renumbered_force
from tests.lists import bundled, case_report


def crowded(roster):
    (army,) = roster.forces
    ids, empty = fresh_ids(roster), replace(army.forces[0], selections=())
    forces = tuple(renumbered_force(empty, ids) for _ in range(limits.MAX_FORCES))
    return replace(roster, forces=(replace(army, forces=forces),))


def test_a_list_too_large_to_open_cannot_be_made_or_saved(tmp_path):
    roster = case_report("void-raiders").roster
    report = evaluate(crowded(roster), bundled())
    with pytest.raises(InputError, match="more than 100 detachments"):
        read_army(write_army(report))
    with pytest.raises(InputError, match="more than 100 detachments"):
        export_list(report, tmp_path / "crowded.army")
    assert not Document(roster, bundled()).apply("Add", crowded)
