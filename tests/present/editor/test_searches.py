"""The Add pane's lists, narrowed or locked."""

from armybuilder.engine import edits
from armybuilder.present.editor import offers
from armybuilder.present.editor.homes import home_rows, slot_rows
from tests.formats.bridge.shapes import militia
from tests.present.reading import anything, told


def holding(word):
    return lambda *texts: any(word in text for text in texts)


def detachments(army, matches=anything):
    report = army.report
    return list(offers.detachment_rows(report, list(report.detachment_offers), matches, False))


def slot(army, force, role):
    force = army.report.force(force)
    found = next(each for each in force.slots if each.role == role)
    return slot_rows(army.report, force, found, hidden=False)


def test_units_are_found_by_what_they_can_carry(army):
    units = army.report.unit_offers(army.primary)
    assert told(offers.rows_by_contents(units, holding("Force staff"))) == [
        "By weapon, rule or type",
        "Rogue Psyker | Force staff\nFor Traitor armies only | 60",
    ]
    locks = [row.dimmed for row in offers.rows_by_contents(units, holding("Third-Line"))]
    assert locks == sorted(locks) and locks[-1] and not locks[1]
    assert offers.rows_by_contents(units, holding("Nothing")) == []


def test_free_slots_are_summed_over_the_detachments(army):
    report = army.report
    rows = offers.unit_rows(report, report.force(army.primary), report.unit_offers(army.primary))
    assert {"Troops | 4 free", "Support | 1 free"} <= set(told(rows))


def test_detachments_are_found_by_name_kind_or_open_slot(army):
    assert told(detachments(army, holding("2 Recon"))) == [
        "Auxiliary | 1 of 3 used",
        "Combat Pioneer | 2 Recon",
    ]
    assert detachments(army, holding("8 Recon")) == []
    assert "Cavalry Wing" in [row.text for row in detachments(army, holding("Apex"))]
    army.add("Force Commander")
    assert "Cavalry Wing | 8 Recon (1 Prime)" in told(detachments(army, holding("Recon")))


def test_a_reason_that_a_whole_kind_shares_is_given_once(army):
    reason = army.offer("Cavalry Wing").locked
    title, remark, wing, cohort = detachments(
        army, lambda name, *_: name in ("Cavalry Wing", "Infantry Cohort")
    )
    assert (title.text, remark.detail) == ("Apex", f"Each {reason}.")
    assert {(row.dimmed, row.icon) for row in (wing, cohort)} == {(True, "lock")}
    assert {wing.detail, cohort.detail} == {"8 Recon (1 Prime)", "8 Troops (1 Prime)"}
    _, alone = detachments(army, holding("Cavalry Wing"))
    assert alone.detail.lower() == f"8 Recon (1 Prime)\n{reason}".lower()
    assert reason[1:] in alone.tooltip
    _, remark, *rows = detachments(army, holding("Apex"))
    assert remark.detail == f"Unless it says otherwise, each {reason}."
    assert [row.detail for row in rows if "Leviathan missions" in row.detail]


def test_what_can_be_taken_comes_before_what_cannot(army):
    rows = detachments(army)
    assert rows[0].text == "Auxiliary" and len({row.key for row in rows}) == len(rows)
    at = [row.text for row in rows].index("Free")
    assert [row.dimmed for row in rows[at + 1 : at + 5]] == [False, False, True, True]


def test_another_primary_detachment_takes_the_place_of_the_first():
    army = militia(mode="Zone Mortalis")
    _, row = detachments(army, holding("Linebreaker"))
    assert (row.text, row.dimmed) == ("Zone Mortalis Linebreaker", False)
    assert row.detail.splitlines() == [
        "1 High Command, 1 Command, 2 Elites (1 Prime), 2 Troops, 2 Heavy Assault",
        f"Takes the place of {army.report.force(army.primary).name}, and keeps its units.",
    ]
    assert row.value.replaces.id == army.primary


def test_a_slot_says_what_it_is_kept_for_or_that_nothing_fills_it(army):
    remark, medic, *_ = slot(army, army.detachment("Oversight Delegation"), "Support")
    assert remark.detail.startswith("This slot ") and "Militia Medicae" in remark.detail
    assert told([medic]) == ["Militia Medicae | 20"]
    assert told(slot(army, army.detachment("Combat Retinue"), "Retinue")) == [
        "Imperialis Militia has no unit for this slot."
    ]


def test_a_prime_advantage_is_offered_as_a_way_to_a_slot(army):
    units = {offer.name: offer.key for offer in army.report.unit_offers(army.primary)}

    def homes(name):
        return home_rows(army.report, units[name], army.report.forces[0].faction_id)

    _, cadre, *_, title, room, _, primary, _ = homes("Grenadier Troop")
    assert (cadre.detail, title.text) == ("Auxiliary · 2 Elites", "With a Prime Advantage")
    assert room.text == "Crusade Primary Detachment" and isinstance(room.value, edits.Room)
    assert room.detail.endswith("Troop takes Logistical Benefit, which adds a slot for it.")
    assert primary.detail == "Command Troop, Infantry Troop, Infantry Troop"
    for name in ("Levy Troop", "Rhino"):
        assert title.text not in told(homes(name))
