from armybuilder.engine import edits, evaluate
from armybuilder.present.editor import choices
from armybuilder.present.editor.homes import home_rows, slot_rows
from armybuilder.present.editor.impact import choice_page, impact_of
from armybuilder.present.editor.offers import detachment_rows, unit_rows
from tests.present.reading import anything, words


def by_text(rows):
    return {row.text: row for row in rows}


def provenance(army):
    return next(setting for setting in army.report.settings if setting.name == "Provenance")


def test_units_are_offered_by_role_with_prices_and_the_locked_last(army):
    report = army.report
    rows = list(unit_rows(report, report.force(army.primary), report.unit_offers(army.primary)))
    shown, names = by_text(rows), [row.text for row in rows]
    assert names[:3] == ["High Command", "Force Commander", "Command"]
    assert names.index("Rogue Psyker") == names.index("Troops") - 1
    assert shown["Command"].cells[0][:2] == ("2 free", "good")
    assert shown["Elites"].cells[0].text == "no free slot"
    troop, psyker = shown["Infantry Troop"], shown["Rogue Psyker"]
    assert (troop.cells[0].text, troop.icon, troop.dimmed) == ("90", "plus", False)
    assert (psyker.detail, psyker.icon, psyker.dimmed) == ("For Traitor armies only", "lock", True)


def test_detachments_are_offered_under_their_budgets(army):
    def offered():
        report = army.report
        return by_text(detachment_rows(report, list(report.detachment_offers), anything, False))

    assert offered()["Auxiliary"].cells[0][:2] == ("1 of 3 used", "good")
    assert offered()["Tactical Support"].detail == "2 Troops, 2 Support"
    assert not offered()["Tactical Support"].dimmed
    tones = []
    for _ in range(3):
        army.detachment("Armoured Support")
        tones.append(offered()["Auxiliary"].cells[0].tone)
    assert tones == ["good", "muted", "danger"] and offered()["Tactical Support"].dimmed


def test_homes_come_free_then_new_then_without_a_slot(army):
    faction, support = army.report.forces[0].faction_id, army.unit(army.guns).force_id
    moving = home_rows(army.report, army.unit(army.first).key, faction, leaving=army.primary)
    assert [row.text for row in moving[:3]] == [
        "With a free slot",
        "Tactical Support",
        "In a new detachment",
    ]
    assert (moving[1].value, moving[1].detail) == (support, "Fire Support Troop")
    assert not {"Without a slot, for now", "Crusade Primary Detachment"} & set(by_text(moving))
    offers = {offer.name: offer for offer in army.report.unit_offers(army.primary)}
    homeless = home_rows(army.report, offers["Grenadier Troop"].key, faction)
    assert homeless[0].text == "In a new detachment" and homeless[1].value.name == "Storm Cadre"
    assert [row.value for row in homeless[-3:]] == [None, army.primary, support]
    assert home_rows(army.report, "", "nobody")[0].detail == "There is nowhere else."


def test_a_slot_offers_only_its_role(army):
    force = army.report.force(army.primary)
    slot = next(slot for slot in force.slots if slot.role == "Command")
    rows = slot_rows(army.report, force, slot, hidden=False)
    assert {row.value.role for row in rows} == {"Command"} and rows[-1].text == "Rogue Psyker"


def test_the_second_provenance_says_what_it_needs_and_takes_the_blame(army):
    def picks():
        return {pick.caption: pick for pick in choices.picks_of(army.report)}

    first, second = picks()["Provenance"], picks()["Second Provenance"]
    assert (first.text, first.empty, first.wide) == ("Warrior Elite", False, True)
    assert "+1 LD" in first.effect and not picks()["Allegiance"].wide
    assert second.empty and "Force Commander" in second.text and not second.at_fault
    army.choose("Provenance", "Warrior Elite", "Gene-crafted")
    assert [name for name, pick in picks().items() if pick.at_fault] == ["Second Provenance"]
    assert choices.enabling_fix(army.report, provenance(army).id).label == "Add a Force Commander"


def test_a_place_offers_all_but_what_the_other_holds(army):
    first, second = (by_text(choices.place_rows(provenance(army), n, anything)) for n in (0, 1))
    assert first["Warrior Elite"].cells[0].text == "Now" and not first["Gene-crafted"].cells
    assert set(first) - set(second) == {"Warrior Elite"} and "None" in second


def test_an_only_choice_warns_of_what_it_would_break(army):
    army.choose("Allegiance", "Traitor")
    army.add("Rogue Psyker")
    setting = next(each for each in army.report.settings if each.name == "Allegiance")
    rows = by_text(choices.only_place_rows(army.report, setting))
    assert {text: row.icon for text, row in rows.items()} == {
        "Loyalist": "radio-off",
        "Traitor": "radio-on",
    }
    assert "Would cause 1 problem. " in rows["Loyalist"].detail
    assert "Would cause" not in rows["Traitor"].detail
    assert evaluate(rows["Loyalist"].value, army.catalogue).verdict == "illegal"


def test_a_change_of_provenance_is_told_unit_by_unit(army):
    before = army.report
    army.choose("Provenance", "Gene-crafted")
    impact, back = impact_of(before, army.report), impact_of(army.report, before)
    assert any(
        "−1 LD" in change and "Infantry Troop" in on for change, on in impact.changes.items()
    )
    assert "Fire Support Troop" in impact.opened["Needle cannon"]
    assert back.closed["Needle cannon"] == impact.opened["Needle cannon"]
    (chosen,) = choices.taken(provenance(army))
    page = choice_page(chosen, before, army.report)
    assert page.index("Gene-crafted") < page.index("In this army") < page.index("New options")
    assert "Would be illegal" not in page
    assert "This is what you have now." in choice_page(None, before, before)


def test_what_a_change_breaks_and_mends_and_costs_is_told(army):
    before = army.report
    army.add("Rogue Psyker")
    (message,) = impact_of(before, army.report).new_problems
    assert impact_of(army.report, before).mended == [message]
    assert "365 to 425 pts" in choice_page(None, before, army.report)


def test_a_place_swaps_or_drops_its_own_choice_and_keeps_the_other(army):
    def after(place, name):
        setting = provenance(army)
        choice = next((each for each in setting.choices if each.name == name), None)
        roster = choices.with_choice_at(army.report, setting, place, choice)
        return evaluate(roster, army.catalogue).unit(setting.id).chosen

    assert choices.last_place(provenance(army)) == 0
    army.choose("Provenance", "Warrior Elite", "Gene-crafted")
    assert after(0, "Kinfolk Helots") == ("Kinfolk Helots", "Gene-crafted")
    assert after(1, "Kinfolk Helots") == ("Warrior Elite", "Kinfolk Helots")
    assert (after(0, None), after(1, None)) == (("Gene-crafted",), ("Warrior Elite",))


def test_a_search_narrows_a_place_and_its_page_gives_the_rule(army):
    (row,) = choices.place_rows(provenance(army), 0, lambda *texts: texts[0] == "Warrior Elite")
    assert row.text == "Warrior Elite" and not row.dimmed
    assert "Irregulars" in choice_page(row.value, army.report, army.report)


def test_each_picker_knows_its_setting_and_its_place(army):
    army.choose("Provenance")
    picks = [
        pick for pick in choices.picks_of(army.report) if pick.setting_id == provenance(army).id
    ]
    assert [(pick.place, pick.text == "None") for pick in picks] == [(0, True), (1, False)]


def test_a_choice_is_found_by_its_effect_and_shows_its_purpose_and_lock(army):
    def found(word):
        return choices.place_rows(provenance(army), 0, lambda *texts: word in " ".join(texts))

    (flesh,), (elite,) = found("Aflame"), found("+1 LD")
    assert (flesh.text, flesh.icon, elite.icon) == ("Tainted Flesh", "lock", "")
    assert elite.detail == "For steady troops who are less likely to run."


def test_an_impact_goes_on_past_a_removed_unit_and_names_what_closes_or_breaks(army):
    before = army.report
    army.edit(edits.remove, army.command)
    army.choose("Provenance", "Armoury of Old Night")
    changes = impact_of(before, army.report).changes
    assert changes["−1 LD, SAV 5+ to 4+"] == ["Infantry Troop", "Fire Support Troop"]
    page = words(choice_page(None, before, army.report))
    assert "Would be illegal" in page and "In this army 365 to 295 pts" in page
    assert "No longer available Auxilia vexilla" in page
    assert "Would be mended" in choice_page(None, army.report, before)
