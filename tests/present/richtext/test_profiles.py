import pytest

from armybuilder.catalogue.info import Use
from armybuilder.engine import ProfileView, Stat, profile_view
from armybuilder.present.richtext import datasheet, profiles
from tests.formats.bridge.shapes import militia
from tests.lists import bundled
from tests.present.reading import links, table_rows, words


def weapon(name):
    return [profile_view(each) for each in bundled().glossary.find_weapons(name)[0].profiles]


def made(name, **columns):
    stats = tuple(Stat(heading, value, value) for heading, value in columns.items())
    return ProfileView(name, "Unit", Use.MODEL, stats, ())


def test_each_mode_of_a_weapon_has_its_line_with_its_rules_linked():
    html = profiles.weapon_lines(weapon("Missile launcher"), "Missile launcher")
    assert table_rows(html) == [
        'R 48 FP 1 RS 4 AP 6 D 1 Frag: Heavy (RS), Blast (3") · Missile',
        "R 48 FP 1 RS 8 AP 3 D 1 Krak: Heavy (D) · Missile",
        "R 48 FP 1 RS 8 AP 4 D 1 Flak: Heavy (D), Skyfire · Missile",
    ]
    assert [link.value for link in links(html) if link.value] == ["RS", '3"', "D", "D"]


@pytest.mark.parametrize(
    ("name", "mode"),
    [("Bow", ""), ("Bow - Volley", "Volley"), ("Bow (Aimed)", "Aimed"), ("Axe (Big)", "Axe (Big)")],
)
def test_a_profile_is_named_only_by_what_its_weapon_s_name_lacks(name, mode):
    html = profiles.weapon_lines([made(name, R="12", AP="", Traits="-")], "Long bow")
    assert words(html) == f"R 12 AP - {mode}".strip()


def test_a_table_has_headings_for_each_kind_of_weapon():
    html = profiles.weapon_table(
        [*weapon("Autocannon"), *weapon("Power fist"), *weapon("Heavy flamer")]
    )
    assert table_rows(html) == [
        "R FP RS AP D Special Rules Traits",
        "Autocannon 48 2 7 4 2 Breaching (6+), Heavy (FP) Auto",
        "Heavy flamer Template 1 5 4 1 Template, Panic (1) Flame",
        "IM AM SM AP D Special Rules Traits",
        "Power fist -3 A +4 2 2 - Power",
    ]
    assert "Panic (1)" in [link.name for link in links(html)]


def test_words_among_a_model_s_stats_get_rows_of_their_own():
    scout = made("Scout", Type="Beast", M="6", W="1", Notes="Fast and quiet")
    cart = made("Cart", M="12", HP="4")
    html = profiles.stat_table([("Scouts", scout), ("", cart)])
    assert table_rows(html) == [
        *("M W", "Scouts", "6 1", "Type Beast", "Notes Fast and quiet"),
        *("M HP", "12 4"),
    ]


def test_a_stat_that_was_changed_twice_gives_both_steps():
    army = militia("Warrior Elite")
    army.take(troop := army.add("Levy Troop"), "Combat Veterans")
    html = datasheet.stat_lines(army.models(troop))
    assert table_rows(html)[1] == "6 2 2 3 3 1 3 1 7* 6* 6* 6* 6+ -"
    assert words(html).endswith(
        "* Warrior Elite: LD 5 → 6 * Combat Veterans: LD 6 → 7, CL 5 → 6, WP 5 → 6, IN 5 → 6"
    )
    assert "LD 7: 5, +1 Warrior Elite, +1 Combat Veterans" in [link.name for link in links(html)]


def test_models_whose_stats_differ_each_say_how_many_they_are():
    army = militia()
    assert table_rows(datasheet.stat_lines(army.models(army.add("Infantry Troop"))))[1:] == [
        *("1 × Infantry Sergeant", "6 3 3 3 3 1 3 1 6 6 5 5 5+ -"),
        *("19 × Militia Infantry", "6 3 3 3 3 1 3 1 6 5 5 5 5+ -"),
    ]


def test_a_profile_of_prose_names_its_columns_only_if_it_has_several():
    assert words(profiles.other_profile(made("", Text="Hide.", Cost="-"), None)) == "Hide."
    assert (
        words(profiles.other_profile(made("", Text="Hide.", Cost="1"), None))
        == "Text: Hide. Cost: 1"
    )
