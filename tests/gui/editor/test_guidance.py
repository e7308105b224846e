from PySide6.QtCore import QUrl

from armybuilder.gui.dialogs.guide import GuideDialog
from armybuilder.present.editor.glance import glance
from tests.armies import Army
from tests.gui.player import find_row, texts, type_into


def test_new_list_explains_a_provenance_and_a_pair(app):
    form = app.new_list()
    assert "where a Militia army was raised" in form.explanation
    form.point_at("Industrial Levy")
    assert "crossing rough ground" in form.explanation
    assert 'href="rule:Move%20Through%20Cover' in form.explanation_html
    form.tick("Kinfolk Helots")
    form.tick("Survivors of the Dark Age")
    page = form.explanation
    assert all(words in page for words in ("+1 T", "Infantry Troop", "Rhino", "Exo-riggers"))
    app.dismiss()


def test_search_finds_units_by_weapon_rule_and_type(app):
    app.build(Army())
    for words, unit, found in (
        ("lascannon", "Fire Support Troop", "Lascannon"),
        ("outflank", "Sentinel Patrol", "Outflank"),
        ("walker", "Sentinel Patrol", "Walker"),
    ):
        type_into(app.editor.adding.search, words)
        assert find_row(app.offers, unit).detail == found
        assert "Levy Troop" not in texts(app.offers)


def test_a_glance_has_the_purpose_and_this_armys_profile():
    army = Army("Kinfolk Helots")
    offer = next(o for o in army.report.unit_offers(army.primary) if o.name == "Levy Troop")
    html = glance(army.report, army.primary, offer)
    assert offer.purpose in html and "20 × Levy" in html and "Militia rifle" in html
    assert html.split("<b>")[2].startswith("5<")


def test_hints_are_counted_and_listed_only_when_asked_for(app, qtbot):
    app.build(Army())
    app.add("Infantry Troop")
    qtbot.waitUntil(lambda: app.editor.problems.hints.text() == "2 hints")
    assert (app.verdict, app.problems) == ("Legal", [])
    app.push("2 hints")
    assert app.problems[0] == "Provenance: the army may take one, at no cost."


def test_a_unit_with_no_slot_can_be_given_one_by_a_prime_advantage(app):
    app.build(Army())
    app.add("Infantry Troop")
    app.add("Reconnaissance Troop")
    assert "Logistical Benefit" in find_row(app.picker.list, "Crusade Primary Detachment").detail
    app.pick("Crusade Primary Detachment")
    assert (app.verdict, app.report.points) == ("Legal", 140)


def test_another_primary_takes_the_place_of_the_first(app):
    app.build(Army(mode="Zone Mortalis"))
    app.add("Infantry Troop")
    app.push("Detachments")
    app.add("Zone Mortalis Bulwark")
    assert app.layout() == [("Zone Mortalis Bulwark", ["Infantry Troop"])]
    assert app.verdict == "Legal"


def test_help_opens_the_guide_and_follows_its_links(app):
    app.menu("guide")
    pages = app.shown(GuideDialog).pages
    assert pages.toPlainText().startswith("Player's guide")
    pages.follow(QUrl("installing.md"))
    assert pages.toPlainText().startswith("Installing")
    app.dismiss()
