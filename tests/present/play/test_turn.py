import pytest

from armybuilder.present.play.briefing import Briefing
from tests.formats.bridge.shapes import militia
from tests.present.play.reading import lines, text


def sheet_of(*units, provenances=(), **settings):
    army = militia(*provenances, **settings)
    for name in units:
        army.add(name)
    return Briefing(army.report).turn


def phase(sheet, name):
    return next(each for each in sheet.phases if each.name == name)


def part(sheet, title):
    items = next(each.items for each in sheet.parts if each.title == title)
    return {item.line.title: item for item in items}


@pytest.mark.parametrize(
    ("limit", "points"), [(None, 1), (1500, 1), (1501, 2), (3500, 2), (3501, 3), (5001, 4)]
)
def test_the_reaction_allotment_goes_by_the_limit(limit, points):
    sheet = sheet_of("Infantry Troop", limit=limit)
    item = part(sheet, "Reacting")["Reaction Allotment"]
    assert (sheet.reaction_points, item.grids) == (points, ())
    assert text(item.line.text).startswith(f"{points} point")


def test_phases_have_their_steps_and_then_this_army_s_rules(clans):
    start, moving = phase(clans.turn, "Start Phase"), phase(clans.turn, "Movement Phase")
    assert text(start.summary).startswith("Resolve the rules")
    assert (moving.summary, list(lines(moving.steps))) == ((), ["Reserves", "Move", "Rout"])
    assert lines(moving.steps)["Rout"] == "Your Routed units Fall Back."
    holders = {line.title: line.holders for line in moving.reminders}
    assert holders["Move Through Cover"] == ("11 units",)
    assert holders["Light sub-type"] == ("Reconnaissance Troop", "All-Terrain Patrol")
    assert "Irregulars" not in holders
    shooting = phase(clans.turn, "Shooting Phase")
    assert "Melta (8)" in lines(shooting.weapon_reminders)
    assert not {"Melta (8)", "Smokescreen Reaction"} & set(lines(shooting.reminders))


def test_it_leaves_out_what_the_army_cannot_use(clans):
    small = sheet_of("Levy Troop")
    titles = {each.title for each in clans.turn.parts} - {each.title for each in small.parts}
    assert titles == {"Passengers", "Fighting a Challenge"}
    reactions = set(part(clans.turn, "Reacting")) - set(part(small, "Reacting"))
    assert reactions == {"Evade", "Heroic Intervention", "Smokescreen Reaction"}
    assert "Take Cover" in part(sheet_of("Levy Troop", mode="Zone Mortalis"), "Reacting")
    assert "Medic!" in part(sheet_of("Militia Medicae"), "Reacting")


def test_a_provenance_is_a_reminder_without_what_it_unlocks():
    sheet = sheet_of("Levy Troop", provenances=["Feral Warriors"])
    reminder = lines(phase(sheet, "Assault Phase").reminders)["Feral Warriors"]
    assert reminder.endswith("One that fails must charge.")


def test_the_dice_tables_are_tables_and_the_notice_is_given(clans):
    shooting, melee = part(clans.turn, "Dice and saves")["Hit Test"].grids
    assert [text(cell) for cell in shooting.rows[1][:4]] == ["To hit", "6+", "5+", "4+"]
    assert not melee.is_wordy
    assert text(part(clans.turn, "Statuses and fleeing")["Stunned"].line.text).startswith("Cannot")
    assert "Smokescreen Reaction" not in part(clans.turn, "Moving")
    assert part(clans.turn, "Charges and Combats")["Aftermath"].grids[0].is_wordy
    assert "were not seen" in clans.turn.notice


def test_a_legion_s_own_rules_find_their_phases_and_reactions(angels):
    assert angels.turn.reaction_points == 2
    assert "Fury of the Legion" in lines(phase(angels.turn, "Shooting Phase").reminders)
    assert "Fury of the Legion" not in lines(phase(angels.turn, "Movement Phase").reminders)
    assert {"Vengeance of the First Legion", "Smokescreen"} <= set(part(angels.turn, "Reacting"))
    assert "Repair Test" in part(angels.turn, "Armour")
