"""Printouts of the shapes that only community data has."""

import pytest

from armybuilder.engine import edits
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.contents import contents
from armybuilder.present.play.rules import Topic
from armybuilder.present.play.tracks import Track
from tests.present.play.reading import every_line, facts, lines, rows, text
from tests.present.skirmish import band, heresy, issued, model, profile, rule, setting
from tests.sources.community.invented import catalogue, entry, upgrade


def test_a_weapon_of_no_model_is_counted_once_and_wielded_by_the_commonest(tmp_path):
    blade = profile("Edge", "Melee Weapon", IM="I", AM="A", SM="+1", AP="-", D="1")
    members = [
        model("boss", profiles=[profile("Boss", "Unit", M="6", W="2", S="5", I="4", A="3")]),
        model(
            "thug", count=3, profiles=[profile("Thug", "Unit", M="6", W="1", S="3", I="2", A="1")]
        ),
        issued("ram", count=2, profiles=[blade]),
    ]
    army = band(tmp_path, entry("gang", 10, selectionEntries=members))
    assert rows(Briefing(army.report).units[army.unit].weapons) == [("2× Edge", "2 1 4 – 1", "")]


def test_a_model_without_a_profile_is_one_casualty(tmp_path):
    army = band(tmp_path, entry("gang", 10, selectionEntries=[model("thug", count=3)]))
    briefing = Briefing(army.report)
    assert briefing.units[army.unit].tracks == (Track("Casualties", 3, 1),)
    assert "turn" not in [row.key for row in contents(briefing)]
    assert Topic.CORE not in briefing.all_texts


def test_two_rules_of_one_name_are_kept_apart_and_say_whose_they_are(tmp_path):
    scout = entry("scout", 5, rules=[rule("Fast", "Runs."), rule("Loud")])
    army = band(tmp_path, scout, entry("bird", 5, rules=[rule("Fast", "Flies.") | {"id": "b"}]))
    bird = army.add("bird")
    briefing = Briefing(army.report)
    entries = briefing.book.entries
    assert [(e.title, e.owners) for e in entries] == [
        ("Fast", ("Bird",)),
        ("Fast", ("Scout",)),
        ("Loud", ()),
    ]
    assert len({each.key for each in entries}) == 3
    assert lines(briefing.units[bird].rules) == {"Fast": "Flies."}


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("It hides.\n\nIt is *quiet*.", "It hides. It is quiet."),
        ("It hides. " * 33, "It hides. " * 32),
        ("It hides. " + "Then it runs " * 30, "It hides."),
    ],
)
def test_a_rule_s_line_is_all_of_it_unless_it_is_long(tmp_path, written, line):
    army = band(tmp_path, entry("scout", 5, rules=[rule("Sly", written)]))
    said = every_line(Briefing(army.report).units[army.unit])["Sly"]
    assert said.startswith(line) and len(said) <= 330


def test_a_name_without_a_text_is_still_printed_but_a_gap_is_not(tmp_path):
    labels = [rule(name, "") for name in ("Veteran", "[Allegiance]", "Rangers")]
    army = band(tmp_path, entry("scout", 5, rules=labels, selectionEntries=[issued("cloak")]))
    unit = Briefing(army.report).units[army.unit]
    assert (facts(unit.facts), unit.rules) == ({"Options": "Cloak", "Traits": "Veteran"}, ())
    assert [text(line) for line in Briefing(army.report).detachments[0].units[0].lines] == ["Cloak"]


def test_allies_and_other_costs_are_named_for_the_organiser(tmp_path):
    costs = [{"id": "pts", "name": "pts"}, {"id": "cp", "name": "CP"}]
    scout = entry("scout") | {
        "costs": [{"typeId": "pts", "value": 5}, {"typeId": "cp", "value": 2}]
    }
    orcs = catalogue("orcs", selectionEntries=[entry("orc", 7)])
    army = band(tmp_path, scout, system={"costTypes": costs}, others=[orcs])
    army.add("orc", army.edit(edits.add_force, "band", None, "orcs"))
    briefing = Briefing(army.report)
    assert [(force.about, force.points, force.remark) for force in briefing.detachments] == [
        ("Rangers", "5 pts", ""),
        ("Orcs", "7 pts", ""),
    ]
    assert facts(briefing.masthead.paperwork)["Other costs"] == "2 CP"


def test_heresy_data_borrows_our_texts_and_our_turn(tmp_path):
    bow = profile("Bow", "Ranged", R="12", AP="5", Traits="Assault")
    stats = profile("Scout", "Unit", M="6", W="1", Type="Infantry (Light)")
    own = [rule("Outflank", ""), rule("Ambush", "In the Shooting Phase it fires twice.")]
    held = [issued("bow", profiles=[bow]), upgrade("marker", defaultAmount=1)]
    scout = model("scout", *held, profiles=[stats], rules=own)
    army = heresy(tmp_path, scout)
    briefing = Briefing(army.report)
    (unit,) = briefing.units.values()
    said = every_line(unit)
    assert {"Outflank", "Light sub-type", "Assault trait"} <= set(said) and all(said.values())
    assert unit.facts == ()
    phases = [phase.name for phase in briefing.turn.phases if "Ambush" in lines(phase.reminders)]
    assert phases == ["Shooting Phase"]


def test_a_sub_type_and_a_weapon_rule_of_one_name_each_get_their_own_text(tmp_path):
    gun = profile("Gun", "Ranged", R="12", AP="5", **{"Special Rules": "Heavy (FP)"})
    stats = profile("Scout", "Unit", M="6", W="1", Type="Infantry (Heavy)")
    held = issued("gun", profiles=[gun], rules=[rule("Heavy (X)", "")])
    army = heresy(tmp_path, model("scout", held, profiles=[stats]))
    (unit,) = Briefing(army.report).units.values()
    assert "Heavy sub-type" in lines(unit.type_rules)
    assert [line.key for line in unit.further_rules if "Heavy" in line.title] == ["rule-heavy"]


def test_an_army_wide_choice_that_costs_points_gives_its_price(tmp_path):
    army = heresy(tmp_path, setting("oath", 1, points=25))
    army.give(army.report.settings[0].id, "oaths/oath a")
    head = Briefing(army.report).masthead
    assert (facts(head.facts), head.points) == ({"Oath": "Oath A (25 pts)"}, "25")
