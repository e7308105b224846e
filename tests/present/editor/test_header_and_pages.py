from dataclasses import replace

import pytest
from msgspec import structs

from armybuilder.catalogue.catalogue import HouseRule
from armybuilder.catalogue.event import Event
from armybuilder.engine import Budget, Report, edits, evaluate
from armybuilder.present.editor import header, problems
from armybuilder.present.editor.allies import alliance_terms
from armybuilder.present.editor.overview import overview_of
from armybuilder.present.editor.pages import detachment_page, ledger_page
from armybuilder.present.editor.problems import Lead


def told(page):
    return [(row.text, row.detail, *(cell.text for cell in row.cells)) for row in page.rows]


@pytest.mark.parametrize(
    ("limit", "remainder", "share", "margin", "verdict"),
    [
        (730, "365 left", 0.5, "365 left of 730", "Legal"),
        (365, "0 left", 1, "0 left of 365", "Legal"),
        (364, "1 over", 1, "1 over the limit of 364", "Illegal"),
        (None, "", 0, "", "Legal"),
    ],
)
def test_the_meter_under_at_and_over_the_limit(army, limit, remainder, share, margin, verdict):
    army.edit(edits.set_limit, limit)
    meter, over = header.meter_of(army.report), verdict == "Illegal"
    assert meter[:4] == ("365", remainder, share, over)
    assert meter.spoken == f"Points: 365{f' / {limit} {remainder}' if limit else ''}"
    assert overview_of(army.report)[2:4] == (margin, over)
    assert header.badge_of(army.report).text == verdict


def test_the_header_names_the_faction_and_what_the_verdict_rests_on(army):
    grounds = header.grounds_of(army.report)
    assert grounds[:2] == ("Imperialis Militia", "")
    assert grounds.data == "Checked against Imperialis Militia 1.1 of 30 Oct 2025"
    assert header.share_of(army.report) is None


def test_the_header_says_what_the_data_lacks(army, monkeypatch):
    monkeypatch.setattr(Report, "missing", ("It lacks a library.",))
    assert header.grounds_of(army.report).caution == "It lacks a library."


@pytest.mark.parametrize(
    ("name", "points", "badge", "fixed"),
    [
        ("Winter muster", 1000, "Legal for Winter muster", "Set by Winter muster"),
        ("The Siege of the Outer Palace", None, "Legal for the event", ""),
        ("Skirmish", 500, "Illegal for Skirmish", ""),
    ],
)
def test_an_event_is_named_with_the_verdict_and_holds_the_limit(army, name, points, badge, fixed):
    event = Event("", name, points, mistakes=())
    report = evaluate(replace(army.roster, event=event), army.catalogue)
    assert (header.badge_of(report).text, header.why_limit_is_fixed(report)) == (badge, fixed)
    assert header.grounds_of(report).data.startswith(f"Checked for {name} against")


def test_each_problem_leads_somewhere(army):
    assert problems.problems_title(army.report) == "No problems"
    army.edit(edits.set_limit, 100)
    psyker = army.add("Rogue Psyker")
    leads = {problems.lead_of(army.report, problem) for problem in army.report.problems}
    assert leads == {Lead.OVERVIEW, psyker}
    assert problems.problems_title(army.report) == "2 problems"
    army.edit(edits.remove, army.primary)
    assert Lead.DETACHMENTS in [problems.lead_of(army.report, p) for p in army.report.problems]


def test_the_title_says_when_some_problems_are_left_out(army, monkeypatch):
    army.add("Rogue Psyker")
    monkeypatch.setattr(problems, "MOST_SHOWN", 1)
    assert problems.problems_title(army.report) == "1 problem"
    army.edit(edits.set_limit, 100)
    assert problems.problems_title(army.report) == "2 problems (the first 1 are shown)"


def test_a_detachments_page_counts_its_slots_and_unlocks(army):
    page = detachment_page(army.report, army.report.force(army.primary))
    assert page[:2] == ("Crusade Primary Detachment", "255 pts")
    assert ("Troops", "Infantry Troop, Infantry Troop", "0 of 1 Prime", "2 of 4") in told(page)
    assert ("Command Troop", "One Auxiliary", "Tactical Support") in told(page)
    guns = detachment_page(army.report, army.report.force(army.unit(army.guns).force_id))
    assert guns.subtitle == "Auxiliary · Imperialis Militia · unlocked by Command Troop"
    assert ("What its officers unlock", "") not in told(guns)


def test_a_slot_is_marked_under_at_and_over_its_number(army):
    icons = []
    for _ in range(3):
        army.add("Levy Troop")
        page = detachment_page(army.report, army.report.force(army.primary))
        icons += [(row.icon, row.icon_tone) for row in page.rows if row.text == "Troops"]
    assert icons == [("plus", "accent"), ("check", "muted"), ("error", "danger")]


def test_the_ledger_says_which_unlocks_are_spent(army):
    page = ledger_page(army.report)
    assert ("Auxiliary", "", "1 of 3 used") in told(page)
    unlocks = [(r.cells[0].text, r.icon, r.value) for r in page.rows if r.text == "Command Troop"]
    spent = "Tactical Support", "check", army.unit(army.guns).force_id
    assert sorted(unlocks) == [*2 * [("Not used yet", "unlock", None)], spent]


def test_the_overview_ranks_roles_upgrades_and_models(army):
    overview = overview_of(army.report)
    assert overview[:2] == ("365 pts", "4 units · 48 models")
    assert overview.roles[0].cells == ("Troops", "", "185", "51%", "40")
    assert [entry.bar for entry in overview.roles] == [1, 110 / 185, 70 / 185]
    assert [(entry.cells, entry.unit_id) for entry in overview.upgrades] == [
        (("3 × Autocannon", "Fire Support Troop", "60"), army.guns),
        (("Flamer", "Infantry Troop #1", "5"), army.first),
    ]
    assert overview.upgrades[0].path == army.choice(army.guns, "Autocannon").path
    assert overview.models[0].cells == ("Militia Infantry", "38")


def test_a_renamed_detachments_page_says_what_it_is_and_only_what_holds(army):
    army.roster = edits.set_custom_name(army.roster, army.primary, "Vanguard")
    page = detachment_page(army.report, army.report.force(army.primary))
    assert page.title == "Vanguard" and page.subtitle.startswith("Crusade Primary Detachment · ")
    assert "unlocked" not in page.subtitle
    assert told(page)[0] == ("Slots", "") and ("Transport", "", "", "0 of 4") in told(page)


@pytest.mark.parametrize(("used", "over"), [(499, False), (500, False), (501, True)])
def test_the_allied_share_under_at_and_over_its_bound(army, monkeypatch, used, over):
    monkeypatch.setattr(Report, "allied_share", Budget("Allies", used, 500))
    assert header.share_of(army.report)[:2] == (f"{used} of 500", over)


@pytest.mark.parametrize(("limit", "ending"), [(1000, " of 1,000 points."), (None, ".")])
def test_the_terms_of_an_alliance_give_its_share_of_the_limit(army, limit, ending):
    army.edit(edits.set_limit, limit)
    assert alliance_terms(army.report).endswith(f"may cost 50% of the limit{ending}")


def test_the_header_warns_of_house_rules(army):
    info = structs.replace(army.catalogue.info, house_rules=(HouseRule("rifles.toml"),))
    army.catalogue = structs.replace(army.catalogue, info=info)
    assert header.grounds_of(army.report).caution == "House rules: rifles.toml"


def test_a_detachments_page_gives_its_restrictions_remarks_and_open_points(army):
    def page(name):
        force = army.detachment(name)
        return detachment_page(army.report, army.report.force(force))

    assert "cap of 25%" in page("Armoured Phalanx").rows[0].detail
    *_, support, title, point = page("Oversight Delegation").rows
    assert "Militia Medicae" in support.detail and support.value.role == "Support"
    assert title.text == "Open points" and point.detail.startswith("No source says")
