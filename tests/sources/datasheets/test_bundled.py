"""The bundled army list as a whole."""

import json
import os
from itertools import combinations
from pathlib import Path

import pytest

from armybuilder.catalogue.definitions import Entry
from armybuilder.catalogue.info import Profile, RuleRef
from armybuilder.engine import ChoiceGroup, edits, walk_controls
from armybuilder.sources.datasheets.loading import json_schema, lint, load_bundled
from tests.armies import Army

REFERENCE_KINDS = {"characteristic", "term", "status", "classic", "phase", "topic"}
ROOT = Path(__file__).parents[3]


def roots():
    (faction,) = load_bundled().factions.values()
    return [option.entry for option in faction.options.values()]


def provenance_sets():
    names = [choice.name for choice in Army().report.settings[1].choices]
    pairs = list(combinations(names, 2))
    # Every pair takes minutes. Without the soak setting, each Provenance is in two of them.
    ring = list(zip(names, [*names[1:], names[0]], strict=True))
    return [(), *([(n,) for n in names] + pairs if os.environ.get("ARMYBUILDER_SOAK") else ring)]


def test_it_has_no_mistakes():
    assert lint() == []


def test_it_has_the_whole_army_list():
    assert sum(not entry.setting for entry in roots()) == 41
    assert len(Army().report.settings[1].choices) == 19


def test_every_unit_and_provenance_says_what_it_is_for():
    (provenances,) = (entry for entry in roots() if entry.setting and len(entry.options) == 19)
    entries = [entry for entry in roots() if not entry.setting]
    entries += [option.entry for option in provenances.options.values()]
    assert len({entry.purpose for entry in entries if entry.purpose}) == 41 + 19


def test_every_rule_and_weapon_is_used_by_something():
    used, seen = set(), set()

    def visit(thing):
        if id(thing) in seen:
            return
        seen.add(id(thing))
        if isinstance(thing, RuleRef):
            used.add(thing.rule)
            inner = thing.rule.brings
        elif isinstance(thing, Profile):
            used.add(thing)
            inner = thing.rules
        else:
            held = [*thing.options.values(), *(option for option, _ in thing.carries)]
            held += [swap.standard for swap in thing.swaps]
            given = (effect.item for effect in thing.effects.reaching if effect.item)
            inner = [*thing.info, *given, *(option.entry for option in held)]
        for member in inner:
            assert isinstance(member, Entry | RuleRef | Profile)
            visit(member)

    for entry in roots():
        visit(entry)
    glossary = load_bundled().glossary
    for topic in (rule for rule in glossary.rules if rule.kind == "topic"):
        used.update(ref.rule for ref in topic.brings)
    # Only other armies have Paragons, but the core rules name them.
    used.add(glossary.find_rules("Paragon")[0].rule)
    unused = [r.title for r in glossary.rules if r not in used and r.kind not in REFERENCE_KINDS]
    unused += [w.name for w in glossary.weapons if used.isdisjoint(w.profiles)]
    assert unused == []


def test_every_characteristic_explains_itself():
    army = Army()
    units = [army.unit(army.add(name)) for name in ("Force Commander", "Militia Arvus Lighter")]
    profiles = [p for u in units for holder in (*u.models, *u.weapons) for p in holder.profiles]
    headings = {stat.name for profile in profiles for stat in profile.stats}
    glossary = army.catalogue.glossary
    unexplained = {h for h in headings if not glossary.characteristic(h)}
    assert unexplained <= {"Special Rules", "Traits"} < headings


def test_the_fire_support_troop_is_as_printed():
    army = Army()
    troop = army.unit(army.add("Fire Support Troop"))
    (team,) = troop.models
    assert (troop.points, troop.role, team.count) == (50, "Support", 3)
    assert " ".join(team.stats.values()) == "6 3 3 3 3 2 2 2 6 5 5 5 5+ -"
    assert team.type_line == "Infantry (Heavy)"
    assert [gear.name for gear in team.gear] == ["Militia pistol", "Frag grenades"]
    rules = {rule.name: rule for rule in team.rules}
    assert set(rules) - {"Infantry", "Heavy"} == {
        *("Loyalist", "Imperialis Militia"),
        *("Bulky (3)", "Irregulars", "Support Unit (1)", "Slow and Purposeful"),
    }
    assert "3" in rules["Bulky (3)"].summary
    assert "{X}" not in rules["Bulky (3)"].text


@pytest.mark.parametrize("provenances", provenance_sets(), ids=" + ".join)
def test_every_unit_can_be_made_legal_or_says_why_not(provenances):
    army = Army(*provenances, side="Traitor")
    army.add("Force Commander")
    army.add("Rogue Psyker")
    start, completed = army.roster, 0
    for offer in army.report.unit_offers(army.primary):
        army.roster = start
        homes = [home.id for home in army.report.homes(offer.key)]
        homes += [new.name for new in army.report.new_homes(offer.key)[:1]]
        if not homes:
            # The one High Command slot is taken by the Force Commander above.
            assert "Provenance" in offer.locked or offer.role == "High Command"
            continue
        unit = army.add(offer.name, homes[0])
        for group in list(walk_controls(army.report.sheet(unit))) if army.errors else ():
            if isinstance(group, ChoiceGroup) and group.count < group.least * group.holders:
                first = next(choice for choice in group.choices if not choice.locked)
                army.edit(edits.set_count, unit, first.path, group.holders)
        assert army.errors == [], offer.name
        completed += 1
    assert completed >= 34


def test_the_published_schema_is_current():
    published = json.loads((ROOT / "docs" / "datasheet.schema.json").read_text(encoding="utf-8"))
    assert published["$defs"].keys() == json_schema()["$defs"].keys()
    for name, table in json_schema()["$defs"].items():
        assert published["$defs"][name]["properties"].keys() == table["properties"].keys()
