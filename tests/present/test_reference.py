import pytest

from armybuilder.present.reference.index import entries_of, named, search
from armybuilder.present.reference.pages import rule_page, weapon_page
from armybuilder.present.reference.unit_page import unit_page
from armybuilder.present.richtext.links import Link, Target
from tests.lists import bundled
from tests.present.reading import table_rows, words


@pytest.fixture(scope="module")
def entries():
    return entries_of(bundled(), next(iter(bundled().factions.values())))


def page(entries, name):
    link = named(entries, bundled(), name)
    return unit_page(bundled(), link.value, link.id)


def test_the_index_has_units_weapons_and_rules_in_order(entries):
    kinds = {entry.name: entry.kind for entry in entries}
    assert (kinds["Levy Troop"], kinds["Autocannon"]) == ("Datasheet", "Weapon")
    assert kinds["Irregulars"] == "Special rule" and "Classic 40k, not Heresy" in kinds.values()
    assert search(entries, "mortar")[0].name == "Mortar"
    assert (
        list(kinds).index("Autocannon")
        < list(kinds).index("Irregulars")
        < list(kinds).index("Levy Troop")
    )
    assert search(entries, " ") == entries and search(entries, "levy trop")[0].name == "Levy Troop"


@pytest.mark.parametrize(
    ("name", "link"),
    [
        (" autocannon", Link(Target.WEAPON, "Autocannon")),
        ("Lasrifle - Volley", Link(Target.WEAPON, "Lasrifle")),
        ("Bulky (3)", Link(Target.RULE, "Bulky (3)", "bulky-x", "3")),
        ("Irregulars", Link(Target.RULE, "Irregulars", "irregulars")),
        ("Autocan", None),
    ],
)
def test_only_a_whole_name_opens_a_page(entries, name, link):
    assert named(entries, bundled(), name) == link


def test_a_unit_s_page_has_its_price_models_weapons_and_options(entries):
    html = page(entries, "Fire Support Troop")
    said = words(html)
    assert said.startswith(
        "Fire Support Troop Support · 50 pts · The Imperialis Militia, p. 26 The cheapest"
    )
    assert "3 × Fire Team Infantry (Heavy) M WS" in said and "6 3 3 3 3 2 2 2 6 5 5 5 5+ -" in said
    assert "Fire Team 3 to 10 · +15 each Heavy weapon: Twin heavy stubber +10" in said
    assert {
        "Weapons 3 × Militia pistol, 3 × Frag grenades",
        "Rules Bulky (3), Irregulars, Support Unit (1), Slow and Purposeful",
        "Militia pistol 8 1 3 - 1 Pistol Assault",
        "Lascannon +25",
        "Militia vox +10",
    } <= set(table_rows(html))
    (needle,) = (row for row in table_rows(html) if row.startswith("Needle cannon"))
    assert "Gene-crafted" in needle and needle.endswith("+15")
    assert "Combat Veterans" not in said and "Open points Our copy" in said
    assert said.count("Slow and Purposeful") > 1


def test_a_page_says_who_has_what_and_what_the_unit_needs(entries):
    assert "Traitor armies only" not in words(page(entries, "Levy Troop")).partition("Options")[0]
    assert "Rogue Psyker is for Traitor armies only." in words(page(entries, "Rogue Psyker"))
    assert "Officer of the Line (3) (Militia Lieutenant)" in words(page(entries, "Command Troop"))
    html = page(entries, "Militia Gorgon Transporter")
    assert "2 × Twin heavy stubber (Pintle)" in words(html)
    assert "Wargear Smoke Launchers" in table_rows(html)
    assert "Access Points: one, at the front." in words(html)
    assert "Options Militia Gorgon Replace Hull" in words(html) and "standard" not in words(html)


def test_a_weapon_s_page_has_its_figures_and_its_rules():
    html = weapon_page("Autocannon", bundled().glossary)
    assert words(html).startswith("Autocannon Weapon · The Imperialis Militia, p. 51")
    assert table_rows(html)[1] == "Autocannon 48 2 7 4 2 Breaching (6+), Heavy (FP) Auto"
    assert "Auto Rules Breaching (6+) " in words(html)


def test_a_rule_s_page_has_its_value_and_what_it_brings():
    glossary = bundled().glossary
    bulky = words(rule_page(glossary.rule("bulky-x"), "7", glossary))
    assert bulky.startswith("Bulky (7) Special rule") and "{X}" not in bulky
    assert bulky.count("7") > 2 and "Comes with" not in bulky and "See also" not in bulky
    medic = words(rule_page(glossary.find_rules("Medic")[0].rule, "5+", glossary))
    assert "Comes with Medic!" in medic
