"""The community's real Heresy data. ARMYBUILDER_FULL_SWEEP=1 tries every unit of every faction."""

import os
from functools import cache

import pytest

from armybuilder.app.data.list_data import with_our_rules
from armybuilder.engine import Breach, Choice, Verdict, edits, evaluate, walk_controls
from armybuilder.sources.community.loading import load_community
from tests.outside import SHARED, needs_shared, shared_path
from tests.sources.community.invented import Army

pytestmark = needs_shared
ZIPS = sorted(path.name for path in (SHARED / "catalogues").glob("hh3-*.zip")) if SHARED else []
FULL_SWEEP = bool(os.environ.get("ARMYBUILDER_FULL_SWEEP"))
UNRUN = (Breach.UNKNOWN, Breach.UNSUPPORTED)


@cache
def loaded(name):
    return load_community(shared_path(f"catalogues/{name}"))


def militia(name):
    data = loaded(name)
    faction = next(f for f in data.factions.values() if f.name == "Imperialis Militia")
    army = Army(data, 1000, faction.id)
    choose(army, "Allegiance", "Loyalist")
    army.main = army.edit(edits.add_primary)
    return army


def choose(army, setting_name, *names):
    setting = next(each for each in army.report.settings if each.name == setting_name)
    paths = [choice.path for choice in setting.choices if choice.name in names]
    army.edit(edits.set_choices, setting.id, paths)


def add(army, name, force):
    offers = army.report.unit_offers(force)
    return army.add(next(offer.key for offer in offers if offer.name == name), force)


def take(army, unit, name, count):
    choices = (c for c in walk_controls(army.report.sheet(unit)) if isinstance(c, Choice))
    army.edit(edits.set_count, unit, next(c.path for c in choices if c.name == name), count)


def show(report, unit_id):
    unit = report.unit(unit_id)
    assert sum(part.points for part in unit.parts) == unit.points, unit.name
    assert all(rule.kind for rule in unit.all_rules)
    assert all(weapon.profiles for weapon in unit.weapons)
    for control in walk_controls(report.sheet(unit_id)):
        if isinstance(control, Choice) and not control.hidden:
            assert control.gear.name == control.name
            assert not control.fixed or control.count == control.most
    assert not [problem.message for problem in report.problems if problem.rule in UNRUN]


@pytest.mark.parametrize("name", ZIPS)
def test_playable_catalogues_load_and_their_units_can_be_added_and_shown(name):
    data = load_community(shared_path(f"catalogues/{name}")) if FULL_SWEEP else loaded(name)
    playable = [faction for faction in data.factions.values() if faction.playable]
    assert playable
    shown = set()  # The Legions share most of their units.
    for faction in playable if FULL_SWEEP else playable[::12]:
        army = Army(data, 3000, faction.id)
        army.edit(edits.add_primary)
        start, force = army.roster, army.report.forces[-1].id
        for offer in army.report.unit_offers(force)[:: 1 if FULL_SWEEP else 15]:
            if offer.key not in shown:
                shown.add(offer.key)
                army.roster = start
                unit = army.add(offer.key, force)
                if army.report.unit(unit):
                    show(army.report, unit)
                else:
                    # The data gives and takes a few upgrades itself.
                    entry = faction.options[offer.key].entry
                    assert entry.type == "upgrade"
                    assert any(limit.automatic for limit in entry.limits)


@pytest.mark.parametrize("name", ZIPS)
def test_a_fire_support_troop_with_mixed_weapons_is_caught(name):
    army = militia(name)
    add(army, "Command Troop", army.main)
    offer = next(o for o in army.report.detachment_offers if "Tactical Support" in o.name)
    troop = add(army, "Fire Support Troop", army.detach(offer.key))
    take(army, troop, "Autocannon", 3)
    assert (army.report.unit(troop).points, army.errors) == (110, [])
    take(army, troop, "Lascannon", 1)
    (message,) = army.errors
    assert "2 have an autocannon and 1 a lascannon" in message
    assert "Army Builder's correction" in message


@pytest.mark.parametrize("name", ZIPS)
def test_a_provenance_reaches_the_units_and_leaves_with_the_choice(name):
    army = militia(name)
    troop = add(army, "Infantry Troop", army.main)
    seen = []
    for chosen in ("Kinfolk Helots", "Abhuman Muster", ""):
        choose(army, "Provenances of War", chosen)
        assert army.report.verdict is Verdict.LEGAL, army.messages
        stats = army.report.unit(troop).models[0].stats
        seen.append((stats["S"], stats["T"]))
    assert seen == [("3", "4"), ("4", "3"), ("3", "3")]


def test_a_lord_of_war_over_a_quarter_of_the_limit_is_told_in_points():
    army = militia("hh3-2025-11.zip")
    faction = army.report.forces[0].faction_id
    offer = next(o for o in army.report.top_offers(faction) if o.name == "Lord of War Detachment")
    force = army.edit(edits.add_force, offer.key, None, faction)
    add(army, "Militia Baneblade Super-Heavy Battle Tank", force)
    capped = [message for message in army.messages if "250 (25% of the limit)" in message]
    assert capped, army.messages
    assert all("500 points are spent on" in message for message in capped)


@pytest.mark.parametrize(
    ("limit", "corrected"), [(None, 0), (2000, 0), (1997, 0), (1996, 1), (1992, 0)]
)
def test_the_cap_holds_at_exactly_one_point_over(limit, corrected):
    army = militia("hh3-2025-11.zip")
    faction = army.report.forces[0].faction_id
    offer = next(o for o in army.report.top_offers(faction) if o.name == "Lord of War Detachment")
    force = army.edit(edits.add_force, offer.key, None, faction)
    add(army, "Militia Baneblade Super-Heavy Battle Tank", force)
    army.edit(edits.set_limit, limit)
    capped = [message for message in army.messages if message.startswith("Army: 500 points")]
    assert len(capped) == (limit in (1996, 1992)), army.messages
    assert sum("Army Builder's correction" in message for message in capped) == corrected


@pytest.mark.parametrize("name", ZIPS)
def test_lancers_may_have_one_melta_bomb_in_five(name):
    army = militia(name)
    troop = add(army, "Mounted Command Troop", army.main)
    controls = walk_controls(army.report.sheet(troop))
    lancers = next(control for control in controls if control.name == "Lancer")
    bombs = next(c for c in walk_controls(lancers.controls) if c.name == "Melta bombs")
    army.edit(edits.set_count, troop, lancers.path, 8)
    verdicts = []
    for count in (1, 2):
        army.edit(edits.set_count, troop, bombs.path, count)
        verdicts.append(army.report.verdict)
    assert verdicts == [Verdict.LEGAL, Verdict.ILLEGAL], army.messages


def detach(army, name):
    offers = (offer for offer in army.report.detachment_offers if not offer.hidden)
    return army.detach(next(offer.key for offer in offers if name in offer.name))


def master_sergeants(army, count):
    add(army, "Command Troop", army.main)
    for unit in (army.report.units[0].id, add(army, "Infantry Troop", army.main))[-count:]:
        take(army, unit, "Master Sergeant", 1)


def unarmed_sentinels(army, count):
    add(army, "Command Troop", army.main)
    take(army, add(army, "Sentinel Patrol", detach(army, "Heavy Support")), "Lascannon", 2 - count)


def outriders_bombs(army, count):
    add(army, "Command Troop", army.main)
    take(army, add(army, "Cavalry Troop", detach(army, "First Strike")), "Melta bombs", count)


def manifestations(army, count):
    choose(army, "Allegiance", "Traitor")
    add(army, "Rogue Psyker", army.main)
    add(army, "Command Troop", army.main)
    for _ in range(count):
        detach(army, "Daemonic Manifestation")


@pytest.mark.parametrize("name", ZIPS)
@pytest.mark.parametrize(
    ("build", "words"),
    [
        (master_sergeants, "one Master Sergeant"),
        (unarmed_sentinels, "must take a weapon"),
        (outriders_bombs, "One Outrider in every five"),
        (manifestations, "Each Rogue Psyker unlocks one"),
    ],
)
def test_a_rule_that_the_data_leaves_out_holds_at_and_over_its_bound(name, build, words):
    for count in (1, 2):
        army = militia(name)
        build(army, count)
        assert any(words in error for error in army.errors) == (count == 2), army.errors


@pytest.mark.parametrize("name", ZIPS)
@pytest.mark.parametrize(("limit", "capped"), [(140, False), (139, False), (138, True)])
def test_allies_may_cost_half_the_limit_rounded_up(name, limit, capped):
    army = militia(name)
    faction = army.report.forces[0].faction_id
    offer = next(o for o in army.report.top_offers(faction) if o.name.startswith("Allied"))
    chart = army.edit(edits.add_force, offer.key, None, faction)
    add(army, "Command Troop", army.edit(edits.add_primary, chart))
    army.edit(edits.set_limit, limit)
    report = evaluate(army.report.roster, with_our_rules(loaded(name)))
    errors = [problem.message for problem in report.problems]
    assert report.points == 70
    assert sum("50% of the limit" in error for error in errors) == capped, errors


@pytest.mark.parametrize("faction_name", ["Questoris Familia", "Legio Titanicus"])
def test_a_factions_own_chart_stands_for_an_army(faction_name):
    data = loaded("hh3-2025-11.zip")
    (faction,) = (each for each in data.factions.values() if each.name == faction_name)
    charts = [
        chart for chart in faction.forces if "Allegiance" in {s.name for s in chart.slots.values()}
    ]
    assert len(charts) > 1
    assert all(chart.is_army for chart in charts)
    army = Army(data, 3000, faction.id)
    army.edit(edits.add_primary)
    assert [force.kind for force in army.report.detachments] == ["Primary"]
    assert not any("Primary Detachment" in each for each in army.errors if each.startswith("Army"))
