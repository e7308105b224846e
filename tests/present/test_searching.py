import pytest

from armybuilder.present.palette import command_finding, entry_findings, palette_rows, unit_findings
from armybuilder.present.reference.index import entries_of
from armybuilder.present.searching import Findable, sought
from tests.formats.bridge.shapes import militia
from tests.present.reading import told


def test_names_rank_above_near_spellings_and_those_above_texts():
    best_first = [
        Findable(["Cannon"]),
        Findable(["Big gun", "Cannon"]),
        Findable(["Cannonade"]),
        Findable(["Siege cannon"]),
        Findable(["Lascannon"]),
        Findable(["Cannen"]),
        Findable(["Barrage"], "Like a Cannon."),
    ]
    ranks = [each.rank("cannon") for each in best_first]
    assert ranks == sorted(set(ranks))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("Bol hea", True),
        ("Heavy bolter (2)", True),
        ("olte", True),
        ("olt", False),
        ("axes", False),
    ],
)
def test_what_finds_a_heavy_bolter(query, found):
    assert bool(Findable(["Heavy bolter"]).rank(sought(query))) is found


@pytest.fixture
def findings():
    army = militia()
    army.add("Levy Troop")
    army.take(army.add("Levy Troop"), "Militia vox")
    save = command_finding("save", "Save", "Ctrl+S", "keep")
    return [save, *unit_findings(army.report, army.report.forces[0].faction_id)]


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("", ["Commands", "Save | Ctrl+S"]),
        ("keep", ["Commands", "Save | Ctrl+S"]),
        ("rogue", ["Add to this list", "Rogue Psyker | For Traitor armies only | 60 pts"]),
        (
            "levy",
            [
                "Add to this list",
                "Levy Troop | 80 pts",
                "In this list",
                "Levy Troop #1 | Crusade Primary Detachment | 80 pts",
                "Levy Troop #2 | Crusade Primary Detachment | 90 pts",
            ],
        ),
        ("zzz", ["No command, unit or rule has that name."]),
    ],
)
def test_the_palette_gives_prices_and_locks(findings, query, rows):
    assert told(palette_rows(findings, query)) == rows


def test_a_finding_leads_to_what_it_names(findings):
    rows = [finding.row for finding in findings]
    offers = {row.value: row.dimmed for row in rows[3:]}
    assert (rows[0].value, offers["Levy Troop"], offers["Rogue Psyker"]) == ("save", False, True)
    assert len({row.key for row in rows}) == len(rows) and isinstance(rows[1].value, int)


def test_the_palette_shows_the_best_six_of_a_kind():
    title, *rows = palette_rows(
        list(entry_findings(entries_of(militia().catalogue, None))), "mortar"
    )
    assert (title.text, len(rows)) == ("Reference", 6)
    assert (told(rows)[0], rows[0].value.name) == ("Mortar | Weapon", "Mortar")
