"""The part of a sheet that describes models: their headings, stats, wargear and rules."""

from armybuilder.present.sheet.counting import with_count
from armybuilder.present.sheet.lines import Mark, OptionLine, Part
from tests.present.reading import words
from tests.present.sheet.reading import Unfolded, folds, lines, option, plain

HEADINGS = "M WS BS S T W I A LD CL WP IN SAV INV"


def about(army, unit, name):
    """By part, the lines that belong to a kind of model."""
    path = army.choice(unit, name).path
    return {line.key.part: line for line in lines(army, unit) if line.key.path == path}


def test_a_fixed_number_of_models_is_a_heading_and_no_control(army):
    headings = [
        about(army, army.troop, name)[Part.CONTROL]
        for name in ("Infantry Sergeant", "Militia Infantry")
    ]
    assert not any(isinstance(line, OptionLine) for line in headings)
    assert [words(line.html) for line in headings] == [
        "Infantry Sergeant Infantry (Sergeant)",
        "19 × Militia Infantry Infantry",
    ]


def test_stats_are_final_and_say_what_changed_them(army):
    stats = about(army, army.guns, "Fire Team")[Part.STATS]
    assert plain(stats) == f"{HEADINGS} 6 3 3 3 3 2 2 2 7* 5 5 5 5+ - * Warrior Elite: LD 6 → 7"
    assert stats.spoken.startswith("Fire Team: M 6, WS 3, ")
    assert "A 2, LD 7: 6, +1 Warrior Elite, CL 5" in stats.spoken


def test_wargear_is_counted_only_where_the_models_differ(army):
    army.take(army.troop, "Militia Infantry", "Flamer")
    facts = words(about(army, army.troop, "Militia Infantry")[Part.FACTS].html)
    assert facts.startswith("Wargear ")
    held = facts.removeprefix("Wargear ").split(", ")
    assert sorted(held) == ["1 × Flamer", "18 × Militia rifle", "Frag grenades"]


def test_rules_that_all_have_go_on_top_and_the_others_with_their_model(army):
    command = army.report.units[0].id
    top = words(lines(army, command)[0].html)
    assert top.startswith("Rules Implacable Advance, Irregulars Traits ") and "Officer" not in top
    own = words(about(army, command, "Militia Lieutenant")[Part.FACTS].html)
    assert own.endswith("Krak grenades Rules Officer of the Line (3)")


def test_a_model_that_is_not_taken_still_shows_its_stats_and_price(army):
    troop = army.add("Beastmaster Troop")
    line = option(army, troop, "Militia Mastiff")
    assert (line.mark, line.count, line.price) == (Mark.STEPPER, 0, "+10 each")
    assert words(line.details) == f"{HEADINGS} 6 3 0 4 3 1 3 3 5 6 4 2 5+ -"
    psyker = army.add("Rogue Psyker")
    wardens = about(army, psyker, "Militia Warden")
    assert words(wardens[Part.CONTROL].html) == "Militia Warden Infantry up to 9"
    assert (wardens[Part.CONTROL].mark, wardens[Part.CONTROL].price) == (Mark.STEPPER, "+6 each")
    assert plain(wardens[Part.STATS]).startswith(f"{HEADINGS} 6 3 3 3 3 1 3 1 ")


def test_alternative_models_stand_together_above_the_chosen_one(army):
    hauler = army.add("Militia Utility Hauler")
    shown = lines(army, hauler)
    at = shown.index(folds(shown)["Hauler"])
    cargo, armoured, title, stats, facts, remark = shown[at + 1 : at + 7]
    assert [(line.name, line.mark, line.count) for line in (cargo, armoured)] == [
        ("Cargo Hauler", Mark.RADIO, 1),
        ("Armoured Hauler", Mark.RADIO, 0),
    ]
    assert cargo.details == "" and words(armoured.details).endswith("10 3 11 10 9 5 20")
    assert [words(line.html) for line in (title, stats, facts, remark)] == [
        "Cargo Hauler Vehicle (Transport)",
        "M BS Front Side Rear HP Capacity 12 3 10 10 9 4 22",
        "Wargear Searchlight",
        "Access Points: one, at the rear.",
    ]


def test_an_upgraded_model_goes_by_its_new_name_and_type(army):
    army.take(commander := army.add("Force Commander"), "Mounted")
    heading = about(army, commander, "Mounted Force Commander")[Part.CONTROL]
    assert words(heading.html) == "Mounted Force Commander Cavalry (Command)"


def test_a_one_model_advantage_asks_whom_it_falls_on_only_if_they_differ(army):
    cadre = army.add("Discipline Master Cadre")

    def candidates():
        return [ln for ln in lines(army, cadre, Unfolded()) if ln.key.part is Part.FAVOURITE]

    army.take(cadre, "Paragon of Battle")
    assert candidates() == []
    army.take(cadre, "Mounted Discipline Master")
    first, second = candidates()
    assert (first.name, first.count, first.mark) == ("Discipline Master", 1, Mark.RADIO)
    assert plain(second) == "Mounted Discipline Master Militia pistol, Frag grenades"
    army.roster = with_count(army.report, cadre, second.key, 1)
    assert [line.count for line in candidates()] == [0, 1]
    assert army.stat(cadre, "WS", "Mounted Discipline Master") == "5"
