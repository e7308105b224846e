"""A Legion's list has the Militia's controls."""

from armybuilder.app.data.list_data import with_our_rules
from armybuilder.engine import edits, evaluate
from armybuilder.present.editor.offers import unit_rows
from armybuilder.sources.community.loading import load_community
from tests.gui.player import click
from tests.outside import shared_path


def start(app, faction):
    data = with_our_rules(load_community(shared_path("catalogues/hh3-2025-11.zip")))
    roster = edits.new_roster(data, "Legion", 3000, data.faction_named(faction).id)
    app.start(edits.add_primary(roster, data), data)
    app.activate()


def test_logistical_benefit_is_flagged_until_its_role_is_chosen_beside_it(app):
    start(app, "Dark Angels")
    assert app.setting_button("Rite of War").text() == "Legiones Astartes"
    app.add("Tactical Squad")
    app.sheet.fold("Prime Advantage")
    app.sheet.take("Logistical Benefit")
    assert ["choose its role" in each.message for each in app.report.problems] == [True]
    app.sheet.take("Retinue")
    assert not app.report.problems
    assert [slot.role for slot in app.report.detachments[0].slots][1:3] == ["Command", "Retinue"]


def test_every_role_is_on_offer_in_the_books_order_and_a_lack_of_slots_is_one_error(app):
    start(app, "Dark Angels")
    offers = [o for o in app.report.unit_offers(app.report.detachments[0].id) if not o.hidden]
    (predator,) = (offer for offer in offers if offer.name == "Predator")
    assert (predator.role, predator.locked) == ("Armour", "")
    rows = unit_rows(app.report, app.report.detachments[0], offers)
    roles = [row.text for row in rows if row.value is None]
    assert roles[:5] == ["Warlord", "High Command", "Command", "Retinue", "Elites"]
    report = app.report
    roster = edits.add_unit(report.roster, report.catalogue, report.detachments[0].id, predator.key)
    assert [each.message for each in evaluate(roster, report.catalogue).problems] == [
        "Predator: Crusade Primary Detachment has no Armour slot; move it to a detachment with one."
    ]


def test_a_choice_too_deep_for_a_picker_opens_as_a_sheet(app):
    start(app, "Shattered Legions")
    click(app.setting_button("More choices"))
    app.pick("Rite of War")
    app.sheet.take("Three Legions")
    assert "Three Legions" in app.report.settings[-1].decided
    assert [each for each in app.report.problems if each.at == app.report.settings[-1].id] == []
