"""The line of an option and the heading of a list, on our datasheets."""

import pytest

from armybuilder.present.sheet.finding import groups_around, option_rows
from armybuilder.present.sheet.folds import Folds
from armybuilder.present.sheet.lines import Key, Mark, OptionLine, Part
from armybuilder.present.sheet.outline import Outline
from armybuilder.present.sheet.showing import shared_lock
from tests.lists import case_report
from tests.present.reading import told, words
from tests.present.sheet.reading import Unfolded, folds, lines, of_part, option, plain

RADIO, TICK, STEPPER = Mark
TANK, GORGON = "Militia Leman Russ Tank", "Militia Gorgon Transporter"


@pytest.mark.parametrize(
    ("unit", "names", "mark", "price", "note"),
    [
        (TANK, ["Turret Mounted battlecannon"], RADIO, "standard", ""),
        (TANK, ["Turret Mounted demolisher cannon"], RADIO, "+30", ""),
        (TANK, ["Pintle Mounted heavy flamer"], TICK, "+10", ""),
        (TANK, ["Dozer blade"], TICK, "+5", ""),
        (GORGON, ["Hull (Front) Mounted hunter-killer missile"], STEPPER, "+5 each", "up to 2"),
        ("Grenadier Troop", ["Grenadier", "Meltagun"], STEPPER, "+15 each", "up to 2 models"),
        ("Grenadier Troop", ["Grenadier", "Bolter"], STEPPER, "+3 each", ""),
        ("Levy Troop", ["Frag grenades"], TICK, "+10", ""),
        ("Levy Troop", ["Combat Veterans"], TICK, "", ""),
        ("Command Troop", ["Upgrade Bodyguard to Grenadier Bodyguard"], TICK, "+2 a model", ""),
    ],
)
def test_an_option_has_its_control_price_and_allowance(army, unit, names, mark, price, note):
    line = option(army, army.add(unit), *names)
    assert (line.mark, line.price, line.locked, line.barred) == (mark, price, False, False)
    assert plain(line) == f"{names[-1]} {note}".strip()
    assert line.standard == line.ticked == (price == "standard")


def test_a_taken_option_does_not_lock_itself_or_what_would_replace_it(army):
    army.take(tank := army.add(TANK), "Pintle Mounted heavy flamer")
    army.take(army.troop, "Militia Infantry", "Flamer")
    army.take(army.guns, "Autocannon", count=3)
    assert not option(army, tank, "Pintle Mounted combi-bolter").locked
    assert not option(army, army.troop, "Militia Infantry", "Flamer").locked
    other = option(army, army.guns, "Lascannon")
    assert (other.locked, other.compulsory, other.out_of, other.rest) == (False, True, None, None)


def test_one_choice_for_all_stands_for_every_model_that_is_added(army):
    army.take(army.guns, "Autocannon", count=3)
    army.take(army.guns, "Fire Team", count=4)
    line = option(army, army.guns, "Autocannon")
    assert (line.count, line.whole, line.ticked, plain(line)) == (4, 4, True, "Autocannon")


def test_a_locked_option_gives_its_reason_its_price_and_its_profile(army):
    line = option(army, army.guns, "Needle cannon")
    assert (line.locked, line.barred, line.price) == (True, True, "+15 each")
    assert plain(line).startswith("Needle cannon ") and "Gene-crafted" in plain(line)
    assert words(line.details).startswith("R 24 FP 3 RS 2 AP - D 1 Heavy (FP), Poisoned (3+)")


def test_a_list_that_is_all_locked_gives_the_reason_once_and_starts_folded(army):
    reason = army.choice(army.troop, "Militia Infantry", "Chainsword").locked
    heading = folds(lines(army, army.troop))["Melee weapon"]
    assert plain(heading) == f"Melee weapon {reason}" and "militia pistol" in reason
    assert (heading.open, heading.comparable, heading.keys) == (False, False, "")
    sword = option(army, army.troop, "Militia Infantry", "Chainsword")
    assert (plain(sword), sword.locked) == ("Chainsword", True)


def test_a_list_whose_first_option_alone_is_locked_is_not_locked(army):
    locked, free = (army.choice(army.guns, name) for name in ("Needle cannon", "Mortar"))
    assert (shared_lock([locked, free]), shared_lock([locked])) == ("", locked.locked)


@pytest.mark.parametrize(
    ("unit", "name", "ask", "aside"),
    [
        (TANK, "Pintle weapon", "up to one", ""),
        (TANK, "Replace Turret Mounted battlecannon", "", "Show 6 options"),
        (TANK, "Replace Hull (Front) Mounted heavy bolter", "", "Show 5 options"),
        ("Levy Troop", "Levies", "20 to 50", ""),
        ("Militia Utility Hauler", "Hauler", "", ""),
    ],
)
def test_a_heading_says_what_it_asks_and_how_much_it_hides(army, unit, name, ask, aside):
    heading = folds(lines(army, army.add(unit)))[name]
    assert (plain(heading), heading.aside) == (f"{name} {ask}".strip(), aside)
    assert heading.open is not bool(aside)


def test_a_long_choice_for_all_stays_open_once_it_is_made(army):
    army.take(army.guns, "Autocannon", count=3)
    heading = folds(lines(army, army.guns))["Heavy weapon"]
    assert (plain(heading), heading.open) == ("Heavy weapon choose one for all 3 models", True)
    assert heading.keys == "Press C to compare them."


def test_a_choice_for_all_that_only_some_have_made_says_how_many():
    report = case_report("bad-mixed-heavy-weapons")
    unit = next(each for each in report.units if each.name == "Fire Support Troop")
    shown = list(Outline(report, unit, Folds()).lines())
    some = [line for line in shown if isinstance(line, OptionLine) and 0 < line.count < line.whole]
    assert sorted(plain(line)[-11:] for line in some) == ["only 1 of 3", "only 2 of 3"]


def test_two_models_are_enough_to_count_and_to_pay_each(army):
    army.take(guns := army.add("Field Gun Battery"), "Field Gun", count=2)
    line = option(army, guns, "Heavy lascannon")
    assert (line.count_text, line.price, line.rest) == ("0 of 2", "+15 each", 2)
    assert option(army, guns, "Field Gun").count_text == "2"


def test_the_switch_for_locked_options_is_an_empty_tick_box(army):
    (switch,) = (
        ln for ln in lines(army, army.guns, locked_too=False) if ln.key == Key(Part.SHOW_LOCKED)
    )
    assert (switch.mark, switch.ticked, plain(switch)) == (TICK, False, switch.name)


def test_several_wargear_lists_are_named_and_a_single_one_is_not(army):
    titles = of_part(lines(army, army.troop, Unfolded()), Part.LIST_NAME)
    assert titles[:3] == ["Militia Assault Weapons", "Militia Pistols", "Locked"]
    titles = of_part(lines(army, army.guns, Unfolded()), Part.LIST_NAME)
    assert not {"Militia Heavy Weapons", "Locked"} & set(titles)


def test_a_prime_advantage_leads_only_where_it_can_be_had(army):
    first = next(iter(folds(lines(army, army.troop)).values()))
    assert (first.name, first.open) == ("Prime Advantage", False)
    assert next(iter(folds(lines(army, army.guns)))) == "Heavy weapon"


def test_options_of_the_whole_unit_follow_the_models_under_a_heading(army):
    shown = lines(army, army.troop)
    at = [plain(line) for line in shown].index("Whole unit")
    assert (shown[at + 1].name, shown[at + 1].price) == ("Krak grenades", "+10")


def test_an_army_wide_choice_is_open_unpriced_and_has_no_note(army):
    setting = next(each for each in army.report.settings if each.name == "Provenance")
    shown = list(Outline(army.report, setting, Folds()).lines())
    offered = {line.name: line for line in shown if isinstance(line, OptionLine)}
    assert {line.price for line in offered.values()} == {""}
    assert offered["Warrior Elite"].ticked and offered["Tainted Flesh"].barred
    assert "+1 LD" in words(offered["Warrior Elite"].details)
    assert Key(Part.NOTE) not in [line.key for line in shown]
    assert Key(Part.NOTE) in [line.key for line in lines(army, army.troop)]


def test_a_copy_of_the_folds_is_the_same_and_goes_its_own_way(army):
    kept = Folds(show_hidden=True)
    heading = folds(lines(army, army.troop, kept))["Replace Militia rifle"]
    copy = kept.copy()
    assert copy == kept
    copy.toggle(heading.key)
    assert not kept.opened[heading.key] and kept.shown


def test_the_finder_leaves_out_what_is_fixed_and_gives_the_reason_for_a_lock(army):
    controls = army.report.sheet(army.troop)
    rows = option_rows(controls)
    assert "Krak grenades | +10" in told(rows)
    assert "Infantry Sergeant" not in [row.text for row in rows]
    sword = army.choice(army.troop, "Militia Infantry", "Chainsword")
    (found,) = (row for row in rows if row.key == sword.path)
    assert found.detail == f"Militia Infantry · Melee weapon · {sword.locked}"
    (group,) = groups_around(controls, sword.path)
    assert groups_around(controls, group.path) == [group]
    assert groups_around(controls, army.choice(army.troop, "Krak grenades").path) == []
