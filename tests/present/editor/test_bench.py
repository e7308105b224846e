from dataclasses import replace

from armybuilder.engine import edits
from armybuilder.present.editor.bench import BenchRows
from tests.present.reading import told


def test_a_benched_unit_keeps_its_options_price_and_note(army):
    kept = BenchRows()
    assert kept.of(army.report) == []
    army.roster = edits.set_note(army.roster, army.first, "Spare")
    army.edit(edits.bench_unit, army.first)
    title, row = kept.of(army.report)
    assert told([title, row]) == [
        "Bench | Not counted, printed or shared",
        "Infantry Troop | 20 models · flamer | 95",
    ]
    assert (title.inert, row.kind, len(row.actions)) == (True, "benched", 2)
    assert (row.key.unit_id, row.has_note) == (army.roster.bench[0].unit.id, True)
    assert row.tooltip == "Infantry Troop\n20 models · flamer\nSpare"
    army.edit(edits.bench_unit, army.add("Force Commander"))
    assert "Force Commander | 70" in told(kept.of(army.report))


def test_a_unit_that_the_data_has_lost_keeps_its_last_price(army):
    army.edit(edits.bench_unit, army.guns)
    (benched,) = army.roster.bench
    lost = replace(benched, unit=replace(benched.unit, key="gone"))
    army.roster = replace(army.roster, bench=(lost,))
    assert told(BenchRows().of(army.report))[1] == "Fire Support Troop | Imperialis Militia | 110"
