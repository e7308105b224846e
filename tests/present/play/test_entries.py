import re

import pytest

from armybuilder.app.data.game_data import load_data
from armybuilder.app.opening import open_list
from armybuilder.engine import edits
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.tracks import Tally, Track, tallies
from tests.formats.bridge.shapes import militia
from tests.lists import CASES, case_report
from tests.outside import shared_path
from tests.present.play.reading import entry, every_line, facts, lines, rows, text
from tests.sources.community import invented


def only(army, unit):
    return Briefing(army.report).units[unit]


def test_a_unit_is_headed_by_its_name_role_size_and_price(clans):
    troop, tank = entry(clans, "Infantry Troop #2"), entry(clans, "Militia Malcador Heavy Tank")
    assert (troop.about, troop.points, tank.about) == ("Troops · 20 models", "90 pts", "Armour")


def test_a_name_of_its_own_comes_first_and_the_note_last():
    army = militia()
    troop = army.add("Levy Troop")
    army.roster = edits.set_note(edits.set_custom_name(army.roster, troop, "Dregs"), troop, "Go")
    unit = only(army, troop)
    assert (unit.label, unit.about) == ("Dregs", "Levy Troop · Troops · 20 models")
    assert facts(unit.facts) == {"Note": "Go"}


def test_a_transport_has_its_access_points(clans):
    gorgon = facts(entry(clans, "Militia Gorgon Transporter").facts)
    rig = facts(entry(clans, "Militia Industrial Rig #2").facts)
    assert (gorgon["Access Points"], rig["Access Points"]) == (
        "one, at the front.",
        "each side and the rear.",
    )


def test_models_have_final_stats_with_the_changed_ones_marked(clans):
    (table,) = entry(clans, "Infantry Troop #2").models
    assert (table.title, table.words_heading, table.headings[:2]) == ("Model", "Type", ("M", "WS"))
    assert rows([table]) == [
        ("1× Infantry Sergeant", "5 3 3 3 4 1 2 1 6 6 5 5 5+ –", "Infantry (Sergeant)"),
        ("19× Militia Infantry", "5 3 3 3 4 1 2 1 6 5 5 5 5+ –", "Infantry"),
    ]
    marked = zip(table.headings, table.rows[0].figures, strict=True)
    assert [heading for heading, figure in marked if figure.changed] == ["M", "T", "I"]
    keys = [run.key for run in table.rows[0].words if run.key]
    assert keys == ["rule-sergeant-sub-type"]


def test_weapons_have_numbers_mounts_and_bearers(clans):
    assert rows(entry(clans, "Militia Gorgon Transporter").weapons) == [
        ("4× Heavy bolter (Sponson)", "36 3 5 4 1", "Heavy (FP), Bolt"),
        ("2× Twin heavy stubber (Pintle)", "36 6 4 6 1", "Auto"),
    ]
    names = [name for name, _, _ in rows(entry(clans, "Infantry Troop #1").weapons)]
    assert names == [
        "1× Militia rifle (Infantry Sergeant)",
        "20× Frag grenades",
        "18× Militia shotgun",
        "1× Mining laser",
    ]


def test_a_melee_weapon_has_the_values_that_each_wielder_strikes_at():
    army = militia()
    troop = army.add("Command Troop")
    army.take(troop, "Militia Lieutenant", "Chainsword")
    army.take(troop, "Bodyguard", "Chainsword", count=2)
    army.take(commander := army.add("Force Commander"), "Power fist")
    ranged, melee = only(army, troop).weapons
    assert (ranged.title, melee.title) == ("Ranged weapon", "Melee weapon")
    assert melee.headings == ("I", "A", "S", "AP", "D")
    assert not any(figure.changed for row in melee.rows for figure in row.figures)
    assert [(name, figures) for name, figures, _ in rows([melee]) if "Chain" in name] == [
        ("1× Chainsword (Militia Lieutenant)", "3 3 3 5 1"),
        ("2× Chainsword", "3 2 3 5 1"),
    ]
    assert ("1× Power fist", "0 3 7 2 2", "Power") in rows(only(army, commander).weapons)


@pytest.mark.parametrize("case", CASES)
def test_every_list_prints_the_engine_s_numbers_and_nothing_untrue(case):
    report = case_report(case)
    army = Briefing(report)
    for unit in report.units:
        shown = army.units[unit.id]
        printed = sum(int(name.partition("×")[0]) for name, _, _ in rows(shown.weapons))
        assert printed == sum(weapon.count * len(weapon.profiles) for weapon in unit.weapons)
        assert not re.search(r"\+\d AP|\{X\}|\d points", " ".join(every_line(shown).values()))


def test_wargear_is_counted_and_says_who_has_it():
    army = militia()
    cadre, troop = army.add("Command Troop"), army.add("Ogryn Brute Troop")
    army.take(cadre, "Bodyguard", "Assault Shield", count=3)
    army.take(cadre, "Bodyguard", "Militia vox")
    assert facts(only(army, cadre).facts) == {"Wargear": "Militia vox, 3× Assault Shield"}
    army.take(cadre, "Bodyguard", "Assault Shield", count=2)
    assert "2× Assault Shield" in facts(only(army, cadre).facts)["Wargear"]
    army.take(cadre, "Militia Lieutenant", "Assault Shield")
    assert "3× Assault Shield" in facts(only(army, cadre).facts)["Wargear"]
    army.take(cadre, "Bodyguard", "Assault Shield", count=0)
    assert "Assault Shield (Militia Lieutenant)" in facts(only(army, cadre).facts)["Wargear"]
    assert only(army, troop).facts == ()


def test_a_prime_advantage_shows_only_if_it_matters_in_play(clans):
    army = militia()
    army.take(troop := army.add("Infantry Troop"), "Combat Veterans")
    assert facts(only(army, troop).facts) == {"Prime": "Combat Veterans"}
    assert entry(clans, "Infantry Troop #1").facts == ()
    assert facts(entry(clans, "Grenadier Troop").facts) == {"Options": "Exo-riggers"}


def test_a_changed_save_says_where_it_came_from():
    army = militia("Armoury of Old Night", "Kinfolk Helots")
    troop = army.add("Command Troop")
    assert facts(only(army, troop).changes) == {
        "Changed": "M −1, T +1, I −1 (Kinfolk Helots); "
        "SAV 4+ → 3+ or 5+ → 4+ (Armoury of Old Night)"
    }


def test_rules_are_its_own_then_its_weapons_then_its_types(clans):
    battery = entry(clans, "Heavy Ordnance Battery")
    assert {line.title: line.holders for line in battery.rules} == {
        "Heavy Ordnance Crew": (),
        "Support Unit (1)": (),
        "Irregulars": ("Militia Gunner",),
        "Move Through Cover": ("Militia Gunner",),
        "Bulky (8)": ("Gun Carriage",),
    }
    assert 'under a 3" or 5" marker' in lines(battery.further_rules)['Blast (3" or 5")']
    assert list(lines(entry(clans, "Militia Scout Rover").type_rules)) == [
        "Rapid sub-type",
        "Vehicle type",
    ]


def test_wargear_and_the_reaction_that_it_brings_are_explained_once(clans):
    for label in ("Militia Leman Russ Tank #1", "Reconnaissance Troop"):
        assert (
            sum("Shrouded (5+)" in said for said in every_line(entry(clans, label)).values()) == 1
        )


def test_a_vehicle_is_never_routed(clans):
    assert entry(clans, "Sentinel Patrol").statuses == ("Pinned", "Suppressed", "Stunned", "Routed")
    assert entry(clans, "Militia Scout Rover").statuses == ("Pinned", "Suppressed", "Stunned")


def test_nor_is_a_legion_s_vehicle(angels):
    assert entry(angels, "Spartan Assault Tank").statuses == ("Pinned", "Suppressed", "Stunned")


def test_a_phone_counts_down_each_model_that_has_several_wounds(clans):
    def counted(label):
        return list(tallies(entry(clans, label).tracks))

    assert counted("Infantry Troop #1") == [Tally("Models", 20, 1)]
    assert counted("Militia Scout Rover") == [Tally("Hull Points", 3, 3)]
    assert counted("Command Troop #1") == [("Militia Lieutenant", 2, 2), ("Other models", 4, 1)]
    assert counted("Ogryn Brute Troop") == [(f"Model {n}", 4, 4) for n in (1, 2, 3, 4)]
    assert list(tallies([Track("Wounds", 13, 2)])) == [Tally("Wounds", 26, 2)]
    assert [each.label for each in tallies([Track("Gun", 2, 3)])] == ["Gun 1", "Gun 2"]


def test_a_legion_s_units_are_described_like_ours(angels):
    assert [name for name, _, _ in rows(entry(angels, "Spartan Assault Tank").weapons)] == [
        "1× Twin lascannon (Hull Front)",
        "2× Lascannon array (Sponson)",
        "1× Hunter-killer missile (Hull Front)",
    ]
    squad = entry(angels, "Tactical Squad #1")
    assert ("1× Power fist (Sergeant)", "1 1 8 2 2", "Power") in rows(squad.weapons)
    assert "10× Krak grenades" in [name for name, _, _ in rows(squad.weapons)]
    assert facts(squad.facts) == {"Wargear": "Vexilla, Nuncio-vox"}
    assert facts(entry(angels, "Praetor").facts) == {"Traits": "Master of the Legion"}
    assert every_line(squad)["Vexilla"].startswith("When resolving")
    assert {"Assault trait", "Sergeant sub-type"} <= set(every_line(squad))


@pytest.mark.parametrize("data", ["hh3-2025-11", "hh3-2026-07", "hh3-2026-08-json"])
def test_headings_take_no_remark_for_a_value(data):
    catalogue = load_data(shared_path(f"catalogues/{data}.zip"))
    army = Briefing(open_list(shared_path("cases/faults/rule-headings.txt"), catalogue).report)
    titles = [each.title for each in army.book.entries]
    assert {'Blast (3")', "Heavy (D, FP or RS)"} <= set(titles)
    assert all(title.count("(") == title.count(")") <= 1 for title in titles)
    assert "Heavy (D or RS)" in every_line(entry(army, "Fire Support Troop"))


@pytest.mark.parametrize(
    ("renamed", "title"),
    [
        ('Blast (3") (Frag)', 'Blast (3")'),
        ("Blast 5 (Frag)", "Blast (5)"),
        ("Blsat (5)", "Blast (5)"),
        ("7", "Blast (7)"),
        ("Boom", "Boom"),
    ],
)
def test_a_rule_has_one_heading_however_the_data_renames_it(tmp_path, renamed, title):
    rule = {"id": "blast", "name": "Blast (X)", "description": "It bursts."}
    use = invented.link("use", "blast", "rule", modifiers=[invented.change("set", "name", renamed)])
    gun = invented.entry("gun", 10, infoLinks=[use])
    data = invented.catalogue(selectionEntries=[gun], sharedRules=[rule])
    army = invented.Army(invented.write_set(tmp_path, [data]))
    army.add("gun")
    assert [each.title for each in Briefing(army.report).book.entries] == [title]


def test_a_malcador_has_three_lascannon_on_community_data():
    catalogue = load_data(shared_path("catalogues/hh3-2026-07.zip"))
    report = open_list(shared_path("cases/faults/malcador-three-lascannon.txt"), catalogue).report
    tables = entry(Briefing(report), "Militia Malcador Heavy Tank").weapons
    names = {text(row.name) for table in tables for row in table.rows}
    assert {"1× Lascannon (Hull Front)", "2× Lascannon (Sponson)"} <= names


def test_a_card_says_whom_its_unit_is_with(convoy):
    assert facts(only(convoy, convoy.commander).facts) == {
        "Joins": "Infantry Troop",
        "Rides in": "Militia Utility Hauler",
    }


def test_two_models_of_two_wounds_are_counted_as_such():
    army = militia()
    army.take(cadre := army.add("Discipline Master Cadre"), "Discipline Master", count=2)
    unit = only(army, cadre)
    assert (unit.about, unit.tracks) == ("Command · 2 models", (Track("Wounds", 2, 2),))
    assert Briefing(army.report).detachments[0].units[0].size == "2 models"


def test_a_weapon_s_rules_lead_to_their_texts_but_a_mere_label_does_not(clans):
    (table,) = entry(clans, "Militia Gorgon Transporter").weapons
    assert [(text([run]), run.key) for run in table.rows[0].words[::2]] == [
        ("Heavy (FP)", "rule-heavy"),
        ("Bolt", ""),
    ]


def test_a_save_that_is_gained_is_said_to_have_been_none(clans):
    assert "INV none → 6+" in facts(entry(clans, "Grenadier Troop").changes)["Changed"]


def test_a_rule_is_told_once_among_a_unit_s_lines(clans):
    for unit in clans.units.values():
        keys = [line.key for line in (*unit.rules, *unit.further_rules, *unit.type_rules)]
        assert len(keys) == len(set(keys)), unit.label
