from armybuilder.present.editor.glance import glance
from tests.present.reading import words


def at_a_glance(army, name):
    offer = next(each for each in army.report.unit_offers(army.primary) if each.name == name)
    return words(glance(army.report, army.primary, offer))


def test_a_unit_is_shown_as_it_would_be_in_this_army(army):
    assert at_a_glance(army, "Militia Medicae") == (
        "Militia Medicae Support · 20 pts "
        "A medic who joins a unit and can save some of its models from shooting. "
        "Militia Medicae · Infantry, Specialist "
        "M WS BS S T W I A LD CL WP IN SAV INV 6 3 3 3 3 1 3 1 7 6 5 6 5+ - "
        "Weapons: Militia pistol, Frag grenades Rules: Irregulars, Medic (5+), Medic!"
    )
    assert "20 × Levy · Infantry" in at_a_glance(army, "Levy Troop")


def test_a_locked_unit_says_why_and_an_unarmed_one_lists_no_weapons(army):
    said = at_a_glance(army, "Rogue Psyker")
    assert "For Traitor armies only." in said and "Weapons" not in said
