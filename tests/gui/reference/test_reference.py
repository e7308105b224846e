import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolTip

from armybuilder.gui.odds.scatter_dialog import ScatterDialog
from armybuilder.sources.datasheets.loading import load_bundled


@pytest.fixture
def reference(app):
    return app.open_reference()


def test_it_lists_every_rule_weapon_and_datasheet(reference, qtmodeltester):
    qtmodeltester.check(reference.model)
    glossary = load_bundled().glossary
    assert {rule.title for rule in glossary.rules} <= set(reference.listed)
    assert {weapon.name for weapon in glossary.weapons} <= set(reference.listed)
    reference.choose("Kind of entry", "Datasheet")
    assert reference.count == "41 entries"


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("autocanon", "Autocannon"),
        ("missle lancher", "Missile launcher"),
        ("irregualrs", "Irregulars"),
        ("bs", "Ballistic Skill"),
        ("troop fire", "Fire Support Troop"),
        ("bulky (3)", "Bulky (X)"),
    ],
)
def test_the_best_match_opens_as_it_is_typed(reference, typed, found):
    reference.search(typed)
    assert reference.listed[0] == found and reference.page.startswith(found)
    assert not reference.offers("Back"), "typing leaves no trail"


def test_texts_are_searched_after_names_and_nonsense_finds_nothing(reference):
    reference.search("objective")
    assert "Irregulars" in reference.listed
    reference.search("qqqqzz")
    assert not reference.listed and reference.count.startswith("Nothing")


def test_down_in_the_search_field_opens_the_next_result(reference):
    reference.search("bolter")
    reference.key(Qt.Key.Key_Down)
    assert reference.open_at == reference.listed[1] and reference.is_searching


def test_a_rule_opens_with_its_value_and_the_right_one_of_its_name(reference):
    reference.look_up("Bulky (3)")
    assert reference.page.startswith("Bulky (3) Special rule") and "{X}" not in reference.page
    assert reference.selected == "Bulky (X)"
    reference.look_up("Heavy sub-type")
    assert reference.page.startswith("Heavy sub-type Sub-type")


def test_links_back_and_forward(reference):
    reference.look_up("Autocannon")
    assert "48 2 7 4 2" in reference.page
    reference.follow("Breaching")
    assert reference.page.startswith("Breaching (6+)")
    reference.push("Back")
    assert reference.page.startswith("Autocannon") and not reference.offers("Back")
    reference.push("Forward")
    assert reference.page.startswith("Breaching (6+)") and not reference.offers("Forward")


def test_back_returns_to_the_same_place(reference):
    reference.look_up("Infantry Troop")
    reference.scroll_bar.setValue(900)
    reference.look_up("Flamer")
    reference.push("Back")
    assert reference.scroll_bar.value() == 900


def test_tab_reaches_a_link_and_explains_it(reference):
    reference.look_up("Autocannon")
    reference.tab_to_first_link()
    assert "Range" in QToolTip.text()


def test_no_outside_link_is_followed(reference):
    reference.look_up("Autocannon")
    reference.follow_address("other:page")
    assert reference.open_at == "Autocannon"


def test_a_datasheet_has_its_stats_options_and_rules(reference):
    reference.look_up("Fire Support Troop")
    for words in ("Support · 50 pts", "3 × Fire Team", "Autocannon +20", "3 to 10", "Irregulars"):
        assert words in reference.page


def test_a_datasheet_says_who_may_take_it(reference):
    reference.look_up("Rogue Psyker")
    assert "Rogue Psyker is for Traitor armies only." in reference.page


def test_a_datasheet_prints_as_a_card(app, reference):
    from armybuilder.gui.print_preview.dialog import PrintDialog

    reference.look_up("Autocannon")
    assert not reference.offers("Print card…")
    reference.look_up("Rapier Troop")
    reference.push("Print card…")
    assert app.shown(PrintDialog)
    app.dismiss()


def test_classic_ordnance_is_labelled_and_stands_beside_the_heresy_rules(app, reference):
    reference.look_up("Ordnance (X)")
    assert not reference.warns_of_an_older_game and "Classic ordnance" in reference.page
    reference.look_up("Classic ordnance")
    assert reference.warns_of_an_older_game and "not Heresy" in reference.page
    reference.push("Scatter odds…")
    assert app.shown(ScatterDialog)


def test_every_entry_has_a_page(reference):
    for place, name in enumerate(reference.listed):
        reference.select(place)
        assert reference.page.startswith(name) and len(reference.page) > len(name) + 20


def test_a_datasheet_counts_each_weapon_as_the_printouts_do(reference):
    from armybuilder.present.datasheets import units_as_they_come

    (unit,) = units_as_they_come(load_bundled(), ["Infantry Troop"], None)
    reference.look_up("Infantry Troop")
    assert unit.weapons
    for weapon in unit.weapons:
        assert f"{weapon.count} × {weapon.name}" in reference.page
