"""Every Heresy faction reads as a player would say it, and its units arrive legal.

ARMYBUILDER_FULL_SWEEP=1 tries every unit of every faction, and the all-JSON set.
"""

import json
import os
import re
import zipfile
from functools import cache
from html import unescape

import pytest

from armybuilder.app.data.list_data import with_our_rules
from armybuilder.app.incoming.pasting import draft_of
from armybuilder.engine import Breach, Choice, edits, walk_controls
from armybuilder.outputs.html.phone import phone_page
from armybuilder.outputs.text.writing import Style, write_text
from armybuilder.present.editor.army import Summaries, army_rows
from armybuilder.present.editor.choices import more_rows, picks_of
from armybuilder.present.reference.index import entries_of
from armybuilder.present.reference.unit_page import unit_page
from armybuilder.present.sheet.folds import Folds
from armybuilder.present.sheet.outline import Outline
from armybuilder.sources.community.loading import load_community
from tests.formats.battlescribe.rosters import opened
from tests.outside import SHARED, needs_shared, shared_path
from tests.sources.community.all_json import write_as_json
from tests.sources.community.invented import Army

pytestmark = needs_shared
FULL_SWEEP = bool(os.environ.get("ARMYBUILDER_FULL_SWEEP"))
WHOLE, ALL_JSON = "hh3-2025-11.zip", "all JSON"
ZIPS = sorted(path.name for path in (SHARED / "catalogues").glob("hh3-*.zip")) if SHARED else []
PLUMBING = re.compile(
    r"""One\ (Apex|Auxiliary)\ Detachment | \(default\) | \(option\ \d+\) | \(unit\)
    | \b(LB|SL|Mech)\ -\  | EotL | ^\[[A-ZÆ][\w\ ]+\] | \]\ trait | Second\ \w+s\ of
    | (needs|for|with)\ \w+\ Model\ (Sub-)?[Tt]ype$ | Prime\ Unit$ | Prime\ Benefit
    | Army\ Configuration | Open\ Beta | Dummy | Not\ Yet\ Impl | (Hand|Pintle)\ \#\d | \ Unlock$
    | Free\ (Combi-bolter|Power\ Weapon) | ^(Troops|Elites|Support|Recon|Armour)\ -\ """,
    re.VERBOSE,
)


@pytest.fixture(scope="module")
def sets(tmp_path_factory):
    @cache
    def path_of(name):
        if name != ALL_JSON:
            return shared_path(f"catalogues/{name}")
        return write_as_json(path_of(WHOLE), tmp_path_factory.mktemp("data") / "json.zip")

    return path_of


def words(html):
    return unescape(re.sub(r"<[^>]*>", "\n", re.sub(r"(?s)<(script|style).*?</\1>", "", html)))


def said_of_the_list(report):
    yield from (problem.message for problem in report.problems)
    for row in (*army_rows(report, Summaries(), True), *more_rows(report)):
        yield from (row.text, row.detail, getattr(row, "role", ""))
    yield from (part for pick in picks_of(report) for part in (pick.caption, pick.text))
    yield from (write_text(report, style) for style in (Style.FULL, Style.COMPACT))
    yield words(phone_page(report).decode())


def said_of_the_unit(report, unit):
    yield from (words(line.html) for line in Outline(report, unit, Folds()).lines())
    for control in walk_controls(report.sheet(unit.id)):
        yield control.name
        if isinstance(control, Choice):
            yield from (control.locked, control.full)


def leaks(texts):
    lines = {line.strip() for text in texts for line in text.splitlines()}
    return {line[:120] for line in lines if PLUMBING.search(line)}


def avoidable_problems(report, offers):
    """Those within a unit, unless it lacks a choice that has to be paid for."""
    prices = {offer.key: offer.price for offer in offers}
    for problem in report.problems:
        unit = report.unit(problem.at)
        if unit in report.units and problem.path and problem.rule in (Breach.MIN, Breach.MAX):
            if problem.rule is Breach.MAX or prices.get(unit.key, 0) <= unit.points:
                yield problem.message


@pytest.mark.parametrize("name", [*ZIPS, *[ALL_JSON] * FULL_SWEEP])
def test_no_plumbing_shows_and_units_arrive_legal(sets, name):
    data = with_our_rules(load_community(sets(name)))
    factions = [each for each in data.sources[0].factions.values() if each.playable]
    found, seen = set(), set()
    for faction in factions if FULL_SWEEP else factions[ZIPS.index(name) :: 16]:
        army = Army(data, 3000, faction.id)
        army.edit(edits.add_primary)
        force = army.report.forces[-1].id
        offers = army.report.unit_offers(force)[:: 1 if FULL_SWEEP else 25]
        for offer in offers:
            entry = faction.options[offer.key].entry
            if (same := entry.target_id or entry.id) not in seen:
                seen.add(same)
                army.add(offer.key, force)
        report = army.report
        said = [*said_of_the_list(report), *(offer.role for offer in offers)]
        said += (entry.name for entry in entries_of(data, data.factions[faction.id]))
        for unit in (*report.settings, *report.units):
            said += said_of_the_unit(report, unit)
        for unit in report.units[:: 1 if FULL_SWEEP else 4]:
            said.append(words(unit_page(data, faction.id, unit.key)))
        found |= leaks(said)
        if not faction.missing:
            found.update(avoidable_problems(report, offers))
        if not faction.missing and data.factions[faction.id].playable:
            read = draft_of(write_text(report), data).report
            if sorted(u.points for u in read.units) != sorted(u.points for u in report.units):
                found.add(f"{faction.name} does not read back from text")
    assert seen
    assert not found, "\n".join(sorted(found))


def test_a_pair_of_weapons_takes_the_place_of_both(sets):
    data = load_community(sets(WHOLE))
    legions = [each for each in data.factions.values() if " - " in each.name]
    left, seen = [], set()
    for faction in legions if FULL_SWEEP else legions[:1]:
        army = Army(data, 3000, faction.id)
        force, start = army.edit(edits.add_primary), army.roster
        for offer in army.report.unit_offers(force):
            if offer.key in seen or not (FULL_SWEEP or re.search("Praetor|Delegatus", offer.name)):
                continue
            seen.add(offer.key)
            army.roster = start
            unit, bare = army.add(offer.key, force), army.roster
            for pair in walk_controls(army.report.sheet(unit) if army.report.unit(unit) else ()):
                is_pair = isinstance(pair, Choice) and pair.name.startswith("Pair")
                if is_pair and not (pair.locked or pair.count):
                    army.roster = bare
                    army.edit(edits.set_count, unit, pair.path, 1)
                    held = [node.path for node in army.node(unit).descendants()]
                    left += [] if pair.path in held else [f"{offer.name} lost {pair.name}"]
                    left += (p.message for p in army.report.problems if p.at == unit and p.path)
    assert seen
    assert not left, "\n".join(left)


def test_real_rosters_are_judged_alike_on_the_set_as_json(sets):
    with zipfile.ZipFile(sets(ALL_JSON)) as archive:
        assert all(name.endswith(".json") for name in archive.namelist())
        assert max(each.file_size for each in archive.infolist()) > 4_000_000
    expected = json.loads(shared_path("rosters/expected.json").read_bytes())
    rosters = [name for name, facts in expected.items() if facts["data"].endswith(WHOLE)]
    assert rosters
    as_xml, as_json = load_community(sets(WHOLE)), load_community(sets(ALL_JSON))
    for name in rosters:
        contents = shared_path(f"rosters/{name}").read_bytes()
        old, new = opened(contents, as_xml), opened(contents, as_json)
        assert (new.costs, new.problems) == (old.costs, old.problems)
        assert [unit.weapons for unit in new.units] == [unit.weapons for unit in old.units]
        assert not leaks(said_of_the_list(new))


def test_the_titans_chart_needs_no_number_to_tell_it_from_their_frame(sets):
    data = with_our_rules(load_community(sets(WHOLE)))
    army = Army(data, 3000, data.faction_named("Legio Titanicus").id)
    army.edit(edits.add_primary)
    text = write_text(army.report)
    assert not leaks([text])
    read = draft_of(text, data).report
    assert [force.key for force in read.forces] == [force.key for force in army.report.forces]
