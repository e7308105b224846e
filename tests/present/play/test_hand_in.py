"""The part of the roster that an organiser reads."""

from dataclasses import replace

from armybuilder.app.data.game_data import load_data
from armybuilder.app.opening import open_list
from armybuilder.engine import edits, evaluate
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.deck import list_deck
from armybuilder.present.play.runs import Tone
from armybuilder.present.play.tracks import Track
from tests.formats.bridge.shapes import militia
from tests.lists import case_report
from tests.outside import shared_path
from tests.present.play.reading import facts, rows, text
from tests.sources.community import invented


def listed(army):
    return [unit for force in Briefing(army.report).detachments for unit in force.units]


def test_a_lone_model_is_not_named_again_and_a_plain_price_has_no_parts():
    army = militia()
    for name in ("Militia Leman Russ Tank", "Militia Scout Rover"):
        army.add(name)
    by_name = {unit.title: unit for unit in listed(army)}
    (loadout,) = by_name["Militia Leman Russ Tank"].lines
    assert text(loadout).startswith("Turret Mounted battlecannon, ")
    assert {run.tone for run in loadout} == {Tone.QUIET}
    assert by_name["Militia Leman Russ Tank"].size == ""
    assert text(by_name["Militia Scout Rover"].lines[0]).startswith("1× Militia Venator: ")


def test_what_the_whole_unit_took_and_its_note_have_lines_of_their_own():
    army = militia()
    army.take(troop := army.add("Levy Troop"), "Frag grenades")
    army.roster = edits.set_note(army.roster, troop, "Hold the gate")
    *_, shared, price, note = listed(army)[0].lines
    assert (text(shared), text(note)) == ("Unit: Frag grenades", "Hold the gate")
    assert price[0].tone is note[0].tone is Tone.ITALIC


def test_a_bundle_names_what_it_holds_unless_its_name_does():
    army = militia()
    army.take(army.add("Thanatar Siege Maniple"), "Calix Configuration")
    loadouts = " ".join(text(line) for line in listed(army)[0].lines)
    assert "Calix Configuration (Sollex heavy-las, Graviton ram)" in loadouts


def test_every_detachment_is_listed_with_its_note_or_as_empty():
    army = militia()
    army.add("Command Troop")
    army.detachment("Tactical Support")
    army.roster = edits.set_note(army.roster, army.primary, "First in")
    assert [(each.name, each.about, each.remark) for each in Briefing(army.report).detachments] == [
        ("Crusade Primary Detachment", "", "First in"),
        ("Tactical Support", "Auxiliary · unlocked by Command Troop", "No units."),
    ]


def test_a_mixed_list_names_each_detachment_s_faction_and_both_sets_of_data():
    data = load_data(shared_path("catalogues/hh3-2025-11.zip"))
    army = Briefing(open_list(shared_path("cases/allies/militia-with-legion.txt"), data).report)
    assert all(force.units for force in army.detachments)
    assert ["Dark Angels" in force.about for force in army.detachments] == [0, 0, 1, 1]
    assert army.masthead.stamp.count(" of ") == 2
    titles = [entry.title for entry in army.book.entries]
    assert len(titles) == len(set(titles))
    assert army.turn.reaction_points == 1


def test_the_masthead_names_the_player_and_places_each_problem():
    report = case_report("bad-two-voxes")
    report = evaluate(replace(report.roster, player="Ann", note="Late"), report.catalogue)
    head, (problem,) = Briefing(report).masthead, report.problems
    assert {"Player": "Ann", "Note": "Late"}.items() <= facts(head.facts).items()
    assert facts(head.problems) == {problem.where: problem.message.partition(": ")[2]}
    assert list(facts(head.paperwork)) == ["Fingerprint"]
    deck = list_deck(report)
    assert (deck.name, deck.caution) == (head.name, "Illegal list")
    assert (deck.data, deck.stamp) == (head.data, head.stamp)


def test_names_lead_to_their_rules(clans):
    provenance = next(fact for fact in clans.masthead.facts if fact.label == "Provenance")
    assert provenance.runs[0].key == "rule-kinfolk-helots"
    rig = next(unit for unit in clans.units.values() if unit.label == "Militia Industrial Rig #1")
    assert [run.key for fact in rig.facts for run in fact.runs if run.key] == ["rule-dozer-blade"]


def test_a_unit_with_a_profile_but_no_models_is_tracked_as_one(tmp_path):
    cells = [("M", "6"), ("W", "3"), ("Type", "Beast (Swift)")]
    stats = [{"name": name, "typeId": name, "$text": value} for name, value in cells]
    profile = {"id": "p", "name": "Hound", "typeName": "Unit", "characteristics": stats}
    data = invented.catalogue(selectionEntries=[invented.entry("hound", 10, profiles=[profile])])
    army = invented.Army(invented.write_set(tmp_path, [data]))
    unit = army.add("hound")
    briefing = Briefing(army.report)
    assert briefing.units[unit].tracks == (Track("Wounds", 1, 3),)
    assert rows(briefing.units[unit].models) == [("Hound", "6 3", "Beast (Swift)")]
    assert (briefing.turn, briefing.units[unit].statuses) == (None, ())


def test_an_organiser_sees_who_rides_with_whom(convoy):
    commander = next(unit for unit in listed(convoy) if unit.id == convoy.commander)
    assert text(commander.lines[-1]) == "Joins Infantry Troop; Rides in Militia Utility Hauler"


def test_models_armed_alike_in_separate_stacks_share_a_line():
    army = militia()
    army.take(troop := army.add("Discipline Master Cadre"), "Discipline Master", count=3)
    army.take(troop, "Paragon of Battle")
    assert text(listed(army)[0].lines[0]) == "3× Discipline Master: Militia pistol, Frag grenades"
