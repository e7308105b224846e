"""What is only read on a sheet: weapons, rules, the price and the source."""

from armybuilder.engine import edits
from armybuilder.present.sheet import summary
from armybuilder.present.sheet.lines import Key, Part
from tests.present.reading import table_rows, words
from tests.present.sheet.reading import folds, lines, note_on, of_part, option, plain


def by_key(army, unit):
    return {line.key: line for line in lines(army, unit)}


def test_every_weapon_is_listed_with_its_number_and_bearer(army):
    army.take(army.troop, "Infantry Sergeant", "Bolter")
    weapons = [line for line in lines(army, army.troop) if line.key.part is Part.WEAPON]
    assert sorted(words(line.html) for line in weapons) == [
        "19 × Militia rifle R 24 FP 1 RS 3 AP - D 1 Heavy (FP)",
        '20 × Frag grenades R 6 FP 1 RS 3 AP 6 D 1 Blast (3") · Assault',
        "Bolter Infantry Sergeant R 24 FP 2 RS 4 AP 5 D 1 Bolt",
    ]
    assert min(line.spoken for line in weapons).startswith("1 × Bolter: R 24, FP 2, RS 4, AP 5")


def test_the_unit_s_own_rules_come_first_in_full_and_its_weapons_last_in_a_line(army):
    army.choose("Provenance", "Industrial Levy")
    shown = by_key(army, army.troop)
    rules = folds(line for key, line in shown.items() if key.part is Part.RULE)
    names = list(rules)
    assert set(names[:4]) == {"Irregulars", "Line (1)", "Move Through Cover", "Frag grenades"}
    assert [name for name, line in rules.items() if line.open] == names[:4]
    assert names.index("Sergeant sub-type") < names.index("Heavy (FP)")
    assert plain(rules["Move Through Cover"]) == "Move Through Cover from Industrial Levy"
    known = {rule.title: rule for rule in army.unit(army.troop).all_rules}
    assert words(rules["Heavy (FP)"].html) == f"Heavy (FP) {known['Heavy (FP)'].summary}"
    assert [key.path[0] for key in shown if key.part is Part.RULE_TEXT] == names[:4]
    text = words(shown[Key(Part.RULE_TEXT, ("Irregulars",))].html)
    assert text.startswith(known["Irregulars"].text[:20])
    assert text.endswith(known["Irregulars"].source)


def test_the_price_has_a_row_for_each_part_and_their_sum_on_top(army):
    army.take(army.guns, "Fire Team", count=5)
    army.take(army.guns, "Lascannon", count=5)
    army.take(army.guns, "Militia vox")
    shown = by_key(army, army.guns)
    assert shown[Key(Part.HEADING, ("Points",))].aside == "215"
    assert sorted(table_rows(shown[Key(Part.FACTS, ("", "points"))].html)) == [
        "Fire Support Troop 50",
        "Fire Team 2 × 15 30",
        "Lascannon 5 × 25 125",
        "Militia vox 10",
    ]
    parts = summary.title_of_sheet(army.report, army.unit(army.guns)).parts
    assert "5 × 25 Lascannon" in parts.splitlines()


def test_the_sheet_ends_with_every_open_point_and_the_page(army):
    *_, first, second, source = of_part(lines(army, army.add("Force Commander")), Part.REMARK)
    assert first.startswith("One source starts") and second.startswith("The 10-point price")
    assert source == "Source: The Imperialis Militia, p. 13"


def test_every_problem_of_a_control_is_shown(army):
    army.take(army.troop, "Militia Infantry", "Militia vox", count=2)
    army.take(army.troop, "Militia Infantry", "Flamer", count=2)
    shown = lines(army, army.troop)
    own = [p.message for p in army.report.problems if p.at == army.troop]
    assert sorted(of_part(shown, Part.PROBLEM)) == sorted(own) and len(own) == 2
    vox = option(army, army.troop, "Militia Infantry", "Militia vox")
    assert (vox.count_text, vox.most) == ("2 of 19", 1)
    assert shown[shown.index(vox) + 1].key.part is Part.PROBLEM


def test_a_preview_gives_a_saving_and_leaves_out_a_limit_that_is_not_set(army):
    army.take(army.troop, "Krak grenades")
    army.edit(edits.set_limit, None)
    note = note_on(army, army.troop, "Krak grenades", count=0)
    assert note.headline == "It: −10 pts, unit 90, army 210"


def test_the_keys_that_are_named_suit_the_control(army):
    assert "+ and −" in summary.keys_for(option(army, army.guns, "Fire Team"))
    assert "Space" in summary.keys_for(option(army, army.guns, "Autocannon"))


def test_the_title_has_the_player_s_name_and_a_harmless_preview_only_the_price(army):
    army.roster = edits.set_custom_name(army.roster, army.troop, "Diggers")
    assert summary.title_of_sheet(army.report, army.unit(army.troop)).custom_name == "Diggers"
    note = note_on(army, army.troop, "Combat Veterans")
    assert note.headline == "It: no change in points" and note.detail.startswith("LD 7 → 8, ")
