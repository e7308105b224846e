import pytest

from armybuilder.engine import edits
from armybuilder.sources.community.loading import load_community
from tests.sources.community.invented import Army, catalogue, entry, limit, upgrade, write_set

TIGHTER = """
[[errata]]
id = "fewer-bows"
system = "system"
entry = "bow"
rule = "A Scout has one bow"
tighten = [{ id = "max", value = 1 }]
"""


@pytest.mark.parametrize(("bows", "ours"), [(1, []), (2, [True]), (3, [False])])
def test_a_tightened_constraint_speaks_only_where_the_written_one_passes(tmp_path, bows, ours):
    scout = entry("scout", selectionEntries=[upgrade("bow", constraints=[limit("max", 2)])])
    write_set(tmp_path, [catalogue(selectionEntries=[scout])])
    (tmp_path / "errata.toml").write_text(TIGHTER)
    army = Army(load_community(tmp_path, tmp_path))
    army.edit(edits.set_count, army.add("scout"), ("bow",), bows)
    assert ["Army Builder's correction" in message for message in army.messages] == ours
