import re

from armybuilder.engine import edits
from armybuilder.present.sheet import summary
from armybuilder.present.sheet.finding import groups_around, option_rows
from armybuilder.present.sheet.folds import Folds
from armybuilder.present.sheet.lines import Look, Mark, OptionLine, Part
from tests.armies import Army
from tests.present.sheet.reading import Unfolded, folds, lines, note_on, of_part, option, plain


def test_an_option_for_one_model_is_a_tick_box_wherever_it_lies(army):
    for name in ("Flamer", "Militia vox"):
        line = option(army, army.troop, "Militia Infantry", name)
        assert (line.mark, line.whole, plain(line)) == (Mark.TICK, 1, f"{name} one model of 19")
    army.take(army.troop, "Militia Infantry", "Flamer")
    other = option(army, army.troop, "Militia Infantry", "Meltagun")
    assert (other.mark, other.locked, other.barred) == (Mark.TICK, True, False)
    assert plain(other) == "Meltagun is limited to 1 model in the unit"


def test_an_option_for_any_model_counts_and_knows_the_rest(army):
    army.take(army.troop, "Militia Infantry", "Flamer")
    shotgun = option(army, army.troop, "Militia Infantry", "Militia shotgun")
    assert (shotgun.mark, shotgun.count_text, shotgun.rest) == (Mark.STEPPER, "0 of 19", 18)
    assert (shotgun.price, shotgun.compulsory, plain(shotgun)) == ("free", False, "Militia shotgun")
    rifle = option(army, army.troop, "Militia Infantry", "Militia rifle")
    assert (rifle.count, rifle.price, rifle.rest, rifle.compulsory) == (18, "standard", None, True)


def test_one_choice_for_all_is_a_radio_button_with_the_fault_below_it(army):
    gun = option(army, army.guns, "Autocannon")
    assert (gun.mark, gun.whole, gun.price, gun.ticked) == (Mark.RADIO, 3, "+20 each", False)
    shown = lines(army, army.guns)
    heading = folds(shown)["Heavy weapon"]
    assert plain(heading) == "Heavy weapon Choose one for all 3 models" and heading.comparable
    (problem,) = [line for line in shown if line.key.part is Part.PROBLEM]
    assert shown.index(problem) > shown.index(gun)
    assert (problem.look, problem.box, gun.box) == (Look.ERROR, heading.key, heading.key)


def test_a_kind_of_model_has_its_span_and_price(army):
    teams = option(army, army.guns, "Fire Team")
    assert (teams.is_model, teams.count, teams.least, teams.most) == (True, 3, 3, 10)
    assert teams.price == "+15 each" and plain(teams).endswith("3 to 10")


def test_a_fault_of_the_whole_unit_comes_first(army):
    first = lines(army, army.add("Rogue Psyker"))[0]
    assert first.key.part is Part.PROBLEM and "Traitor" in plain(first)


def test_long_lists_start_folded_to_what_is_held_and_keep_what_is_given_up(army):
    army.take(army.troop, "Militia Infantry", "Flamer")
    kept = Folds()
    heading = folds(lines(army, army.troop, kept))["Replace Militia rifle"]
    assert not heading.open and re.fullmatch(r"Show \d+ options", heading.aside)
    army.take(army.troop, "Militia Infantry", "Flamer", count=0)

    def in_list():
        return [ln.name for ln in lines(army, army.troop, kept) if ln.box == heading.key][1:]

    assert in_list() == ["Militia rifle", "Flamer"]
    kept.toggle(heading.key)
    kept.toggle(heading.key)
    assert in_list() == ["Militia rifle"]


def test_locked_options_come_last_and_fold_away_unless_taken(army):
    def named(**how):
        shown = lines(army, army.guns, Unfolded(), **how)
        return {line.name: line for line in shown if isinstance(line, OptionLine)}

    every, fewer = named(), named(locked_too=False)
    assert list(every).index("Needle cannon") > list(every).index("Lascannon")
    gone = every.keys() - fewer.keys()
    assert gone == {name for name, line in every.items() if line.barred} != set()
    assert f"Show {len(gone)} locked options" in fewer
    army.take(army.guns, "Needle cannon", count=3)
    assert named(locked_too=False)["Needle cannon"].locked


def test_weapons_have_their_numbers_and_the_price_its_parts(army):
    army.take(army.guns, "Autocannon", count=3)
    shown = lines(army, army.guns)
    assert any(text.startswith("3 × Autocannon R 48") for text in of_part(shown, Part.WEAPON))
    assert of_part(shown, Part.HEADING)[-4:] == [
        "Weapons carried",
        "Rules",
        "Points",
        "Open points",
    ]
    assert of_part(shown, Part.FACTS)[-1].endswith("Autocannon 3 × 20 60")
    assert [folds(shown)[rule].open for rule in ("Irregulars", "Infantry type")] == [True, False]


def test_every_model_of_every_unit_has_its_stats_shown():
    army = Army("Industrial Levy")
    for unit in [army.add(offer.name) for offer in army.report.unit_offers(army.primary)]:
        shown = {line.key.path for line in lines(army, unit) if line.key.part is Part.STATS}
        assert shown >= {model.path for model in army.unit(unit).models}


def test_the_finder_has_prices_and_places(army):
    controls = army.report.sheet(army.guns)
    rows = option_rows(controls)
    gun = next(row for row in rows if row.text == "Autocannon")
    assert (gun.detail, gun.cells[0].text) == ("Fire Team · Heavy weapon", "+20 each")
    assert [group.name for group in groups_around(controls, gun.value)] == ["Heavy weapon"]
    assert next(row for row in rows if row.text == "Militia vox").cells[0].text == "+10"
    assert [row.dimmed for row in rows] == sorted(row.dimmed for row in rows) and rows[-1].dimmed


def test_the_title_numbers_like_units_and_counts_their_own_problems(army):
    title = summary.title_of_sheet(army.report, army.unit(army.guns))
    assert (title.name, title.points) == ("Fire Support Troop", "50 pts")
    assert (title.about, title.problems, title.grave) == ("Support · 3 models", "1 problem", True)
    army.add("Infantry Troop")
    army.take(army.troop, "Combat Veterans")
    title = summary.title_of_sheet(army.report, army.unit(army.troop))
    assert (title.name, title.problems, title.grave) == ("Infantry Troop #1", "", False)
    assert title.about == "Troops · 20 models · Prime: Combat Veterans"
    setting = summary.title_of_sheet(army.report, army.report.settings[0])
    assert (setting.about, setting.points, setting.is_setting) == ("For the whole army", "", True)


def test_the_footer_sums_the_price_and_gives_the_first_problem(army):
    note = summary.price_note(army.report, army.unit(army.guns))
    assert note.headline == "50 pts, with no paid upgrades"
    assert (note.detail, note.icon, note.tone) == (*army.errors, "error", "danger")
    army.take(army.guns, "Autocannon", count=3)
    note = summary.price_note(army.report, army.unit(army.guns))
    assert (note.headline, note.tone) == ("110 pts = 50 base + 3 × 20 Autocannon", "muted")


def test_a_preview_tells_the_points_and_what_is_mended_caused_or_changed(army):
    mends = note_on(army, army.guns, "Autocannon", count=3)
    assert mends.headline == "It: +60 pts, unit 110, army 270 / 1,000"
    assert (mends.detail, mends.tone) == (f"Mends: {army.errors[0]}", "good")
    causes = note_on(army, army.guns, "Needle cannon", count=3)
    assert causes.detail.startswith("New problem: ") and causes.tone == "danger"
    free = note_on(army, army.troop, "Militia Infantry", "Militia shotgun")
    assert (free.headline, free.detail) == ("It: no change in points", "No new problem. Keys.")
    commander = army.add("Force Commander")
    army.edit(edits.set_limit, 10)
    mounted = note_on(army, commander, "Mounted").detail
    assert re.fullmatch(
        r"M 6 → 12, W 3 → 4\. Gains .*Outflank.*\. Loses Infantry.* Keys\.", mounted
    )


def test_a_heading_unfolds_and_folds_again(army):
    kept, states = Folds(), []
    for _ in range(3):
        heading = folds(lines(army, army.troop, kept))["Replace Militia rifle"]
        states.append(heading.open)
        kept.toggle(heading.key)
    assert states == [False, True, False]


def test_a_named_unit_says_what_it_is_and_further_problems_are_counted(army):
    troop = army.add("Infantry Troop")
    army.take(troop, "Militia Infantry", "Flamer", count=2)
    army.take(troop, "Militia Infantry", "Militia vox", count=2)
    army.roster = edits.set_custom_name(army.roster, troop, "Whisper")
    unit = army.unit(troop)
    assert summary.title_of_sheet(army.report, unit).about.startswith("Infantry Troop · ")
    assert summary.price_note(army.report, unit).detail.endswith("(and 1 more)")
    assert summary.price_note(army.report, army.report.settings[0]).headline == ""


def test_changes_move_up_to_the_headline_when_a_problem_takes_their_place(army):
    commander = army.add("Force Commander")
    army.edit(edits.set_limit, army.report.points)
    note = note_on(army, commander, "Mounted")
    assert "M 6 → 12" in note.headline and note.detail.startswith("New problem: ")


def test_one_point_is_singular(army):
    note = note_on(army, army.troop, "Militia Infantry", "Bayonet", count=1)
    assert note.headline.startswith("It: +1 pt, unit ")
