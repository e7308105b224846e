from dataclasses import replace

import pytest

from armybuilder.app.data.game_data import load_data
from armybuilder.app.data.list_data import with_our_rules
from armybuilder.app.opening import open_text
from armybuilder.catalogue.event import Event
from armybuilder.engine import edits, evaluate, walk_controls
from tests.formats.invented import write_skirmish
from tests.lists import outlined, report_of
from tests.outside import shared_path

MILITIA = outlined(
    "Allegiance: Loyalist; Provenance: Warrior Elite;"
    "Crusade Primary Detachment{Command Troop; Infantry Troop; Infantry Troop}"
    "Tactical Support{Fire Support Troop{3x Fire Team{Autocannon}}}"
    "Armoured Support{Militia Leman Russ Tank}"
)
LEGION = outlined(
    "Faction: VII - Imperial Fists; Allegiance: Loyalist;"
    "Crusade Primary Detachment{Sigismund; Librarian; Tactical Squad; Tactical Squad}"
    "Warlord Detachment{Rogal Dorn}"
    "Armoured Support{Predator{Two Sponson Mounted lascannon}}"
    "Lord of War Detachment{Thunderhawk Gunship}"
    "Allied Detachment{Faction: Imperialis Militia; Command Troop; Infantry Troop}"
)


@pytest.fixture(scope="module")
def militia():
    return report_of(MILITIA)


@pytest.fixture(scope="module")
def legion():
    data = with_our_rules(load_data(shared_path("catalogues/hh3-2025-11.zip")))
    return open_text(LEGION, data).report


def is_counted(faults, report, name, number):
    """Exactly so many pass, and neither one more nor one fewer would."""
    exact = faults(report, f'of = "{name}", min = {number}, max = {number}')
    short = faults(report, f'of = "{name}", min = {number + 1}')
    over = faults(report, f'of = "{name}", max = {number - 1}') if number else short
    return not exact and [problem.found for problem in short] == [number] and bool(over)


@pytest.mark.parametrize(
    ("name", "number"),
    [
        *[("Infantry Troop", 2), ("infantry  TROOP", 2), ("Levy Troop", 0), ("Troops", 2)],
        *[("Command", 1), ("Infantry", 4), ("Vehicle", 1), ("Sergeant sub-type", 2)],
        *[("Irregulars", 4), ("Officer of the Line", 1), ("Officer of the Line (X)", 1)],
        *[("Officer of the Line (3)", 1), ("Officer of the Line (2)", 0)],
        *[("Autocannon", 3), ("Fire Team", 3), ("Warrior Elite", 1), ("Gene-crafted", 0)],
        *[("Loyalist", 1), ("Armoured Support", 1), ("Auxiliary", 2), ("Imperialis Militia", 5)],
        *[("allies", 0), ("Unique", 0), ("Primarch", 0), ("Lord of War", 0)],
    ],
)
def test_each_kind_of_name_is_counted_on_the_datasheets(faults, militia, name, number):
    assert is_counted(faults, militia, name, number)


@pytest.mark.parametrize(
    ("name", "number"),
    [
        *[("Tactical Squad", 2), ("Troops", 3), ("Command", 2), ("Lord of War", 1)],
        *[("Unique", 2), ("Named characters", 2), ("Primarch", 1), ("Vehicle", 2), ("Flyer", 1)],
        *[("Psyker", 1), ("Eternal Warrior", 2), ("Eternal Warrior (2)", 1), ("Legionary", 18)],
        *[("Armoured Support", 1), ("Allied Detachment", 1), ("Imperial Fists", 7)],
        *[("Dark Angels", 0), ("Imperialis Militia", 2), ("allies", 2), ("Infantry Troop", 1)],
        *[("Crusade", 1), ("Zone Mortalis", 0), ("Solar Pattern Cohort", 0)],
    ],
)
def test_each_kind_of_name_is_counted_in_a_legion_with_militia_allies(faults, legion, name, number):
    assert is_counted(faults, legion, name, number)


@pytest.mark.parametrize(
    ("name", "number"),
    [("Pike Guard", 2), ("Foot", 2), ("Brace", 2), ("Bow", 3), ("Host", 1), ("Hill Wardens", 3)],
)
def test_each_kind_of_name_is_counted_on_community_data(faults, tmp_path, name, number):
    text = "Faction: Hill Wardens; Host{Pike Guard{3x Pikeman{Bow}} Pike Guard; Reeve}"
    report = report_of(outlined(text), load_data(write_skirmish(tmp_path)))
    assert is_counted(faults, report, name, number)


@pytest.mark.parametrize(
    ("limit", "allowed"),
    [
        ('of = "Troops", max = 1, per_points = 500', None),
        ('of = "Troops", max = 1, per_points = 501', 1),
        ('of = "Troops", min = 1, per_points = 334', None),
        ('of = "Troops", min = 1, per_points = 333', 3),
        ('of = "Troops", max_percent = 18', None),
        ('of = "Troops", max_percent = 17.91', None),
        ('of = "Troops", max_percent = 17.9', 179),
        ('of = "Troops", min_percent = 18', None),
        ('of = "Troops", min_percent = 18.01', 181),
        ('of = "Autocannon", max_percent = 6', None),
        ('of = "Autocannon", max_percent = 5', 50),
        ('of = "Armoured Support", max_percent = 12', 120),
        ('of = "any one unit", max = 2', None),
        ('of = "any one unit", max = 1', 1),
        ('of = "any one unit", max = 1, except = "Troops"', None),
        ('of = "Vehicle", max = 0, except = ["Armoured Support"]', None),
    ],
)
def test_rates_and_shares_are_of_the_events_points(faults, militia, limit, allowed):
    assert [problem.allowed for problem in faults(militia, limit)] == [allowed] * bool(allowed)


def test_a_ban_blames_the_unit_and_offers_its_removal(under, militia):
    report = under(militia, 'of = "Vehicle", max = 0')
    (problem,) = (each for each in report.problems if each.source == "event")
    told = "Militia Leman Russ Tank: it is banned at Muster (no Vehicle units); remove it."
    assert (problem.message, problem.at) == (told, report.units[-1].id)


def test_what_is_banned_is_locked_with_the_reason(under, militia):
    def locked(offers):
        return {each.name for each in offers if "at Muster" in each.locked}

    report = under(militia, 'of = "Walker", max = 0')
    assert locked(report.unit_offers(report.detachments[0].id)) == {"Sentinel Patrol"}
    report = under(militia, 'of = "Armoured Support", max = 0')
    assert locked(report.detachment_offers) == {"Armoured Support"}
    report = under(militia, 'of = "Flamer", max = 0')
    controls = walk_controls(report.sheet(report.units[1].id))
    assert locked(each for each in controls if hasattr(each, "locked")) == {"Flamer"}
    assert not locked(report.unit_offers(report.detachments[0].id)) & {"Infantry Troop"}
    report = under(militia, 'of = "Gene-crafted", max = 0', 'modes = ["crusade"]')
    choices = (choice for setting in report.settings for choice in setting.choices)
    assert locked(choices) == {"Gene-crafted", "Zone Mortalis", "Cohorts Vagus"}


def test_a_ban_on_allies_locks_every_way_for_them_to_join(under, legion):
    report = under(legion, 'of = "allies", max = 0')
    faction = report.catalogue.faction_named("Dark Angels")
    offers = edits.offers_to_join(report.roster, report.catalogue, faction.id)
    assert {offer.locked for offer in offers} == {"is banned at Muster (no allies)"}


def test_a_list_cannot_escape_by_changing_its_limit(under, militia):
    report = under(militia, "")
    raised = evaluate(edits.set_limit(report.roster, report.catalogue, 3000), report.catalogue)
    assert (report.verdict, raised.verdict) == ("legal", "illegal")
    assert edits.suggest_fix(raised, raised.problems[0]).roster == report.roster


def test_an_event_that_was_never_compiled_passes_nothing(militia):
    roster = replace(militia.roster, event=Event('name = "Muster"'))
    assert evaluate(roster, militia.catalogue).verdict == "unchecked"


@pytest.mark.parametrize(("percent", "way_out"), [(17.9, "1 point"), (17.8, "2 points")])
def test_a_share_says_how_many_points_to_remove(faults, militia, percent, way_out):
    (problem,) = faults(militia, f'of = "Troops", max_percent = {percent}')
    assert problem.message.endswith(f"; remove {way_out}.")
