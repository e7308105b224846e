import pytest

from armybuilder.present.sheet.counting import action_name, with_count
from armybuilder.present.sheet.lines import FoldLine, Mark, OptionLine, Part
from armybuilder.present.sheet.riding import riding_lines
from armybuilder.roster.model import JOINS, RIDES_IN
from tests.formats.bridge.shapes import militia
from tests.present.sheet.reading import Unfolded, lines, plain

HAULER = "Militia Utility Hauler"


def ticks(army, unit):
    """By the list that each is under, and its name."""
    found, title = {}, ""
    for line in riding_lines(army.report, army.unit(unit), Unfolded().is_open):
        if isinstance(line, OptionLine):
            found[title, line.name] = line
        else:
            title = plain(line)
    return found


@pytest.mark.parametrize(
    ("who", "name", "aside"),
    [
        ("hauler", "Passengers", "22 of 22"),
        ("rhino", "Passengers", "0 of 12"),
        ("troop", "Transport and leaders", "embarked, 2 leaders"),
        ("commander", "Transport and leaders", "joined, embarked"),
        ("medic", "Transport and leaders", ""),
    ],
)
def test_one_folded_line_says_how_things_stand(convoy, who, name, aside):
    (line,) = (ln for ln in lines(convoy, getattr(convoy, who)) if ln.key.part is Part.RIDING)
    assert isinstance(line, FoldLine)
    assert (line.name, plain(line), line.aside, line.open) == (name, name, aside, False)


@pytest.mark.parametrize(
    ("who", "under", "name", "count", "price", "remark"),
    [
        ("hauler", "Carries", "Infantry Troop", 1, "22 places", "with 2 leaders"),
        ("rhino", "Carries", "Militia Medicae", 0, "1 place", ""),
        ("troop", "Rides in", HAULER, 1, "22 of 22", "with 2 leaders"),
        ("medic", "Rides in", "Rhino", 0, "1 of 12", ""),
        ("troop", "Rides in", "Rhino", 0, "22 of 12", "with 2 leaders"),
        ("troop", "Joined by", "Force Commander", 1, "", ""),
        ("command", "Joins", "Infantry Troop", 1, "", "Militia Lieutenant only"),
        ("medic", "Joined by", "Force Commander", 0, "", "now with Infantry Troop"),
    ],
)
def test_each_partner_has_a_tick_and_its_places(convoy, who, under, name, count, price, remark):
    line = ticks(convoy, getattr(convoy, who))[under, name]
    assert (line.mark, line.count, line.price, line.locked) == (Mark.TICK, count, price, False)
    assert plain(line) == f"{name} {remark}".strip()


def test_a_transport_that_bars_the_unit_is_locked_with_the_reason(convoy):
    line = ticks(convoy, convoy.add("Field Gun Battery"))["Rides in", "Rhino"]
    assert (line.locked, line.price) == (True, "") and "bars Bulky models" in plain(line)


def test_a_leader_who_is_aboard_with_his_unit_is_not_offered_a_place(convoy):
    assert ("Carries", "Force Commander") not in ticks(convoy, convoy.hauler)
    assert ("Carries", "Force Commander") in ticks(convoy, convoy.rhino)


@pytest.mark.parametrize(
    ("under", "name", "how", "partner", "actions"),
    [
        ("Rides in", "Rhino", RIDES_IN, "rhino", "Embark/Disembark Militia Medicae"),
        ("Joins", "Command Troop", JOINS, "command", "Join/Leave Command Troop"),
    ],
)
def test_a_tick_makes_the_tie_and_undoes_it(convoy, under, name, how, partner, actions):
    line, before = ticks(convoy, convoy.medic)[under, name], convoy.roster
    verbs, subject = actions.split(" ", 1)
    assert [action_name(line, n) for n in (1, 0)] == [f"{v} {subject}" for v in verbs.split("/")]
    convoy.roster = with_count(convoy.report, convoy.medic, line.key, 1)
    tied = convoy.report.seating.partner(convoy.unit(convoy.medic), how)
    assert tied.id == getattr(convoy, partner)
    assert with_count(convoy.report, convoy.medic, line.key, 0) == before


@pytest.mark.parametrize(("name", "verb"), [("Levy Troop", "carry or join"), (HAULER, "ride in")])
def test_with_no_partner_it_says_so(name, verb):
    army = militia()
    unit = army.add(name)
    _, remark = riding_lines(army.report, army.unit(unit), Unfolded().is_open)
    assert plain(remark) == f"Nothing in the list can {verb} it."
