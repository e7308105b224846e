import pytest

from armybuilder.app.data.game_data import load_data
from armybuilder.catalogue.transports import transport_rules
from armybuilder.engine import Breach, Severity, edits
from armybuilder.engine.riding.bodies import Body
from armybuilder.engine.riding.objections import Hold, against_joining
from armybuilder.outputs.html.phone import phone_page
from armybuilder.outputs.text.styles import Style
from armybuilder.outputs.text.writing import text_as_printed, write_text
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.riding import ties_by_unit
from armybuilder.roster.model import JOINS, RIDES_IN, Attachment
from armybuilder.roster.tree import with_attachments
from armybuilder.sources.linking.table import alliance
from tests.armies import Army
from tests.lists import report_of
from tests.outside import shared_path

HAULER = "Militia Utility Hauler"


def tie(army, unit, key, partner):
    army.edit(edits.set_partner, unit, key, partner)


def warnings(army):
    found = [problem for problem in army.report.problems if problem.rule is Breach.RIDING]
    assert all(problem.severity is Severity.WARNING for problem in found)
    return [problem.message for problem in found]


def tally(army, transport):
    return army.report.seating.load(army.unit(transport)).tally


@pytest.fixture
def full():
    """A Cargo Hauler with twenty men and two officers."""
    army = Army()
    army.troop, army.hauler = army.add("Infantry Troop"), army.add(HAULER)
    army.commander, army.command = army.add("Force Commander"), army.add("Command Troop")
    army.add(HAULER)
    tie(army, army.troop, RIDES_IN, army.hauler)
    tie(army, army.commander, JOINS, army.troop)
    tie(army, army.command, JOINS, army.troop)
    return army


def test_the_rules_are_for_our_game_on_either_data():
    assert transport_rules().games == [alliance().army, alliance().system]


def test_leaders_take_places_and_an_officer_leaves_his_bodyguard_behind(full):
    assert (tally(full, full.hauler), warnings(full)) == ("22 of 22", [])
    assert [str(each) for each in ties_by_unit(full.report)[full.hauler]] == [
        "Carries 22 of 22 (Infantry Troop, Force Commander, Militia Lieutenant of Command Troop)"
    ]


def test_one_model_too_many_is_a_warning_and_no_error(full):
    medic = full.add("Militia Medicae")
    errors = full.errors
    tie(full, medic, JOINS, full.troop)
    (warning,) = warnings(full)
    assert "has 22 places" in warning
    assert "would take 23" in warning
    assert full.errors == errors


@pytest.mark.parametrize(
    ("passenger", "transport", "places", "reason"),
    [
        ("Field Gun Battery", HAULER, "5 of 22", ""),
        ("Field Gun Battery", "Rhino", "5 of 12", "Light Transport bars Bulky models"),
        ("Command Troop", "Rhino", "5 of 12", ""),
        ("Infantry Troop", "Rhino", "20 of 12", "has 12 places"),
        ("Mounted Command Troop", HAULER, "15 of 22", "Cavalry models cannot ride in it"),
        ("Command Troop", "Infantry Troop", "5", "it is not a transport"),
    ],
)
def test_who_may_ride(passenger, transport, places, reason):
    army = Army()
    unit, vehicle = army.add(passenger), army.add(transport)
    tie(army, unit, RIDES_IN, vehicle)
    assert tally(army, vehicle) == places
    assert [reason in warning for warning in warnings(army)] == [True] * bool(reason)


@pytest.mark.parametrize(("transport", "faults"), [(HAULER, 1), ("Militia Gorgon Transporter", 0)])
def test_only_a_super_heavy_carries_several_units(transport, faults):
    army = Army()
    vehicle = army.add(transport)
    for _ in range(2):
        tie(army, army.add("Command Troop"), RIDES_IN, vehicle)
    assert ["one unit at a time" in warning for warning in warnings(army)] == [True] * faults


@pytest.mark.parametrize(
    ("leader", "host", "reason"),
    [
        ("Militia Medicae", "Field Gun Battery", ""),
        ("Mounted Command Troop", "Infantry Troop", "Cavalry models cannot join Infantry models"),
        ("Force Commander", HAULER, "nothing joins a unit with a Vehicle"),
        ("Infantry Troop", "Command Troop", "only Command, Specialist and Paragon models join"),
    ],
)
def test_who_may_join(leader, host, reason):
    army = Army()
    tie(army, army.add(leader), JOINS, army.add(host))
    assert [reason in warning for warning in warnings(army)] == [True] * bool(reason)


def test_a_lone_leader_either_joins_or_rides_alone(full):
    tie(full, full.commander, RIDES_IN, rhino := full.add("Rhino"))
    assert (tally(full, full.hauler), tally(full, rhino)) == ("21 of 22", "1 of 12")
    tie(full, full.commander, JOINS, full.troop)
    assert (tally(full, full.hauler), tally(full, rhino)) == ("22 of 22", "0 of 12")


def test_a_file_may_have_a_leader_in_two_places_or_leaders_in_a_circle(full):
    rhino, medic = full.add("Rhino"), full.add("Militia Medicae")
    both = Attachment(JOINS, full.troop), Attachment(RIDES_IN, rhino)
    full.roster = with_attachments(full.roster, full.commander, both)
    assert ["without Infantry Troop" in warning for warning in warnings(full)] == [True]
    circle = Attachment(JOINS, medic), Attachment(RIDES_IN, rhino)
    full.roster = with_attachments(full.roster, full.commander, circle)
    full.roster = with_attachments(full.roster, medic, (Attachment(JOINS, full.commander),))
    assert tally(full, rhino) == "2 of 12"


def test_no_model_is_looked_at_while_nobody_rides_or_joins():
    army = Army()
    unit = army.add("Infantry Troop")
    assert (warnings(army), ties_by_unit(army.report)) == ([], {})
    assert "models" not in vars(army.unit(unit))


@pytest.mark.parametrize("style", Style)
def test_every_style_of_text_shows_the_load_and_reads_back(full, style):
    text = write_text(full.report, style)
    assert "Carries: 22 of 22" in text
    assert sorted(ties_by_unit(report_of(text)).values()) == sorted(
        ties_by_unit(full.report).values()
    )


def test_the_printouts_and_the_phone_page_show_the_load(full):
    briefing = Briefing(full.report)
    fact = briefing.units[full.hauler].facts[0]
    assert (fact.label, fact.runs[0].text[:8]) == ("Carries", "22 of 22")
    lines = [run.text for u in briefing.detachments[0].units for line in u.lines for run in line]
    assert f"Rides in {HAULER} #1" in lines
    assert b"22 of 22" in phone_page(full.report)
    assert "Joins: Infantry Troop" in text_as_printed(full.report)


def body(kind, *names, count=1, bulk=None, capacity=0):
    keys = frozenset(name.casefold().replace("-", " ") for name in (kind, *names))
    return Body(kind, count, (kind,), keys, bulk, capacity)


@pytest.mark.parametrize(
    ("rule", "cargo", "places", "reason"),
    [
        ("Dreadnought Transport", body("Walker", bulk=7), 7, ""),
        ("Dreadnought Transport", body("Walker", bulk=8), 8, "nothing over Bulky (7)"),
        ("Dreadnought Transport", body("Infantry"), 1, "takes only Walker models"),
        ("Drop Transport", body("Infantry", count=10), 10, ""),
        ("Drop Transport", body("Walker", count=2, bulk=6), 12, "1 Walker model at most"),
        ("Mastodon Transport Bay", body("Cavalry", count=4, bulk=2), 8, ""),
        ("Thunderhawk Transport Bay", body("Vehicle", "Rhino"), 1, "Vehicle models cannot"),
        ("Stormbird Transport Bay", body("Vehicle", "Rhino"), 12, ""),
        ("Auxiliary Transport Bays", body("Vehicle", "Rhino", count=2), 0, ""),
        ("Transport", body("Automata", "Compact", bulk=3), 3, ""),
        ("Transport", body("Paragon", "Unstoppable"), 1, "never ride"),
    ],
)
def test_the_bays_of_community_transports(rule, cargo, places, reason):
    hold = Hold([body("Vehicle", rule, capacity=20)])
    said = hold.against(cargo) or "".join(hold.crowding([cargo]))
    assert (hold.places([cargo]), reason in said, bool(said)) == (places, True, bool(reason))


@pytest.mark.parametrize(
    ("leader", "host", "allowed"),
    [
        (body("Paragon"), body("Infantry"), True),
        (body("Infantry", "Command"), body("Paragon"), True),
        (body("Infantry", "Command"), body("Automata"), False),
        (body("Infantry", "Command", "Master of Automata"), body("Automata"), True),
        (body("Infantry", "Command"), body("Infantry", "Malefic"), False),
        (body("Infantry", "Command", "Malefic"), body("Infantry"), False),
        (body("Infantry", "Command", "Damned"), body("Infantry", "Malefic"), True),
        (body("Infantry", "Command"), body("Infantry", "Cortex Corruption"), False),
    ],
)
def test_rules_that_widen_or_narrow_joining(leader, host, allowed):
    assert (not against_joining([leader], [host])) == allowed


def test_community_units_ride_and_join_by_the_same_rules():
    report = report_of(
        """Faction: Dark Angels
        Crusade Primary Detachment
          Praetor
            Joins: Tactical Squad
          Tactical Squad
            Rides in: Rhino
          Rhino
          Contemptor Dreadnought
            Rides in: Dreadnought Drop Pod
          Dreadnought Drop Pod
          Cataphractii Terminator Squad
            Rides in: Drop Pod
          Drop Pod""",
        load_data(shared_path("catalogues/hh3-2025-11.zip")),
    )
    loads = {unit.name: report.seating.load(unit) for unit in report.units}
    assert {name: load.tally for name, load in loads.items() if load.passengers} == {
        "Rhino": "11 of 12",
        "Dreadnought Drop Pod": "6 of 7",
        "Drop Pod": "10 of 10",
    }
    assert [problem.message for problem in report.problems if problem.rule is Breach.RIDING] == [
        "Drop Pod: cannot carry Cataphractii Terminator Squad: Light Transport bars Bulky models."
    ]


def test_a_bay_may_add_places():
    assert Hold([body("Vehicle", "Augmetic Transport Bay", capacity=12)]).capacity == 15
