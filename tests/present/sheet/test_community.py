"""Sheets of the shapes that only community data has."""

from dataclasses import replace

import pytest

from armybuilder.present.sheet.counting import with_count
from armybuilder.present.sheet.finding import groups_around, option_rows
from armybuilder.present.sheet.folds import Folds
from armybuilder.present.sheet.lines import FoldLine, Mark, OptionLine, Part
from armybuilder.present.sheet.outline import Outline
from armybuilder.roster.model import Attachment
from armybuilder.roster.tree import change_selection
from tests.present.reading import words
from tests.present.sheet.reading import folds, of_part, plain
from tests.present.skirmish import band, between, issued, model, profile, rule
from tests.sources.community.invented import change, entry, group, has, upgrade

ARMS = upgrade("axe", 2), upgrade("bow", 3)


def sheet(army, kept=None):
    return list(Outline(army.report, army.report.unit(army.unit), kept or Folds()).lines())


def options(shown):
    return {line.name: line for line in shown if isinstance(line, OptionLine)}


def click(army, name, count=1):
    army.roster = with_count(army.report, army.unit, options(sheet(army))[name].key, count)


@pytest.mark.parametrize(
    ("models", "least", "most", "ask"),
    [
        (1, None, 2, "up to 2"),
        (1, None, None, ""),
        (1, 1, 1, "Choose one"),
        (1, 2, 2, "Exactly 2"),
        (1, 1, None, "At least 1"),
        (2, None, 1, ""),
        (2, None, 2, "up to 2 each"),
        (2, 1, 1, "Choose one each"),
    ],
)
def test_a_heading_says_how_many_to_choose(tmp_path, models, least, most, ask):
    arms = group("arms", *ARMS, constraints=between(least, most), defaultSelectionEntryId="none")
    scouts = model("scout", count=models, selectionEntryGroups=[arms])
    army = band(tmp_path, entry("band", selectionEntries=[scouts]))
    assert plain(folds(sheet(army))["Arms"]) == f"Arms {ask}".strip()


@pytest.mark.parametrize(
    ("least", "most", "mark", "price", "note"),
    [
        (None, None, Mark.STEPPER, "+2 each", ""),
        (None, 1, Mark.TICK, "+2", ""),
        (1, 3, Mark.STEPPER, "+2 each", "1 to 3"),
    ],
)
def test_an_option_s_own_limits_choose_its_control(tmp_path, least, most, mark, price, note):
    axe = upgrade("axe", 2, constraints=between(least, most))
    army = band(tmp_path, entry("band", selectionEntries=[axe]))
    line = options(sheet(army))["Axe"]
    assert (line.mark, line.price, plain(line)) == (mark, price, f"Axe {note}".strip())
    assert (line.least, line.most, line.out_of) == (least or 0, most, None)
    assert line.compulsory is bool(least)
    assert option_rows(army.report.sheet(army.unit))[0].cells[0].text == price


def test_a_unit_that_is_one_model_has_its_stats_and_fixed_wargear_on_top(tmp_path):
    profiles = [profile("Ogre", "Unit", M="6", W="4"), profile("Hurt", "Track", Left="1", Aim="5+")]
    ogre = model("ogre", issued("club", count=2), profiles=profiles, rules=[rule("Slow")])
    shown = sheet(band(tmp_path, ogre))
    assert [words(line.html) for line in shown[:4]] == [
        "Ogre",
        "M W 6 4",
        "Wargear 2 × Club",
        "Rules Slow",
    ]
    assert options(shown) == {}
    assert of_part(shown, Part.RULE_TEXT) == ["It helps.", "Hurt Left: 1 Aim: 5+"]
    assert of_part(shown, Part.HEADING) == ["Note", "Rules"]


def test_a_profile_and_wargear_of_no_model_go_on_top(tmp_path):
    hound = profile("Hound", "Unit", M="8", W="1")
    pack = entry("pack", 10, profiles=[hound], selectionEntries=[issued("leash", count=2)])
    stats, facts, *_ = sheet(band(tmp_path, pack))
    assert (plain(stats), stats.spoken) == ("M W Hound 8 1", "Hound: M 8, W 1")
    assert plain(facts) == "Wargear 2 × Leash"


def test_what_the_data_hides_is_shown_only_on_request(tmp_path):
    army = band(tmp_path, entry("band", selectionEntries=[ARMS[0], upgrade("relic", hidden=True)]))
    switch = "Show options that the data hides here"
    assert list(options(sheet(army))) == ["Axe", switch]
    assert not options(sheet(army))[switch].ticked
    asked = options(sheet(army, Folds(show_hidden=True)))
    assert set(asked) == {"Axe", "Relic", switch} and asked[switch].ticked
    assert [row.text for row in option_rows(army.report.sheet(army.unit))] == ["Axe"]


def test_an_option_that_the_data_has_lost_can_be_unticked(tmp_path):
    army = band(tmp_path, entry("band", selectionEntries=list(ARMS)))
    axe = army.give(army.unit, "axe")
    army.roster = change_selection(army.roster, axe, lambda s: [replace(s, key="x", name="Pike")])
    line = options(sheet(army))["Pike"]
    assert plain(line) == "Pike is missing from the data"
    assert (line.mark, line.ticked, line.locked, line.barred) == (Mark.TICK, True, True, False)
    click(army, "Pike", 0)
    assert army.messages == []


def test_a_group_that_only_holds_groups_is_a_caption_and_options_nest(tmp_path):
    bow = upgrade("bow", 3, selectionEntries=[upgrade("sight", 1)])
    inner = group("arms", ARMS[0], bow, constraints=between(None, 1))
    outer = group("kit", selectionEntryGroups=[inner])
    army = band(tmp_path, entry("band", selectionEntryGroups=[outer]))
    assert "Sight" not in options(sheet(army))
    click(army, "Bow")
    shown = [line for line in sheet(army) if line.key.part in (Part.LIST_NAME, Part.CONTROL)]
    assert [(plain(line), line.depth, isinstance(line, FoldLine)) for line in shown] == [
        ("Kit", 0, False),
        ("Arms up to one", 0, True),
        ("Axe", 0, False),
        ("Bow", 0, False),
        ("Sight", 1, False),
    ]
    assert (shown[-1].price, shown[-1].box) == ("+1 each", shown[1].key)
    around = groups_around(army.report.sheet(army.unit), shown[-1].key.path)
    assert [each.name for each in around] == ["Kit", "Arms"]


def test_one_choice_among_several_inner_lists_is_one_set_of_radio_buttons(tmp_path):
    inner = [group("blades", ARMS[0]), group("guns", ARMS[1])]
    outer = group("arms", selectionEntryGroups=inner, constraints=between(1, 1))
    army = band(tmp_path, entry("band", selectionEntryGroups=[outer]))
    click(army, "Axe")
    shown = sheet(army)
    assert (list(folds(shown)), of_part(shown, Part.LIST_NAME)) == (["Arms"], ["Blades", "Guns"])
    assert [(ln.mark, ln.count, ln.locked) for ln in options(shown).values()] == [
        (Mark.RADIO, 1, False),
        (Mark.RADIO, 0, False),
    ]


@pytest.mark.parametrize(
    ("least", "ask", "mark"), [(0, "up to 1", Mark.TICK), (1, "exactly 1", Mark.RADIO)]
)
def test_a_leader_is_attached_by_a_tick(tmp_path, least, ask, mark):
    leads = {"id": "leads", "name": "Leads", "scope": "force", "childId": "scout", "max": 1}
    leads |= {"min": least, "defaultSelectionEntryId": "none"}
    army = band(tmp_path, entry("lord", associations=[leads]), entry("scout"))
    assert of_part(sheet(army), Part.LIST_NAME) == ["Leads (nothing in the list fits)"]
    army.add("scout")
    assert of_part(sheet(army), Part.LIST_NAME) == [f"Leads ({ask})"]
    assert of_part(sheet(army), Part.HEADING)[0] == "Attached to"
    for count in (1, 0):
        click(army, "Scout", count)
        line = options(sheet(army))["Scout"]
        assert (plain(line), line.mark, line.count, line.locked) == ("Scout", mark, count, False)


def test_a_partner_that_no_longer_fits_is_locked(tmp_path):
    leads = {"id": "leads", "name": "Leads", "scope": "force", "childId": "scout", "max": 1}
    army = band(tmp_path, entry("lord", associations=[leads]), entry("scout"), entry("cook"))
    led = (Attachment("leads", army.add("cook")),)
    army.roster = change_selection(army.roster, army.unit, lambda s: [replace(s, attachments=led)])
    line = options(sheet(army))["Cook"]
    assert (plain(line), line.locked, line.ticked) == ("Cook does not fit", True, True)


def test_options_that_follow_fixed_wargear_are_offered_in_the_data_s_steps(tmp_path):
    members = [issued("armour"), upgrade("darts", 1, step=5), entry("hound", 4, "model", step=2)]
    army = band(tmp_path, entry("band", selectionEntries=members))
    assert {name: line.step for name, line in options(sheet(army)).items()} == {
        "Hound": 2,
        "Darts": 5,
    }


def test_a_flattened_group_has_no_heading_until_it_is_at_fault(tmp_path):
    arms = group("arms", *ARMS, flatten=True, constraints=between(None, 2))
    army = band(tmp_path, entry("band", selectionEntryGroups=[arms]))
    assert (list(options(sheet(army))), folds(sheet(army))) == (["Axe", "Bow"], {})
    click(army, "Axe", 3)
    assert plain(folds(sheet(army))["Arms"]) == "Arms Needs attention"


def test_a_folded_list_shows_what_is_held_in_its_inner_lists(tmp_path):
    inner = group("arms", *ARMS, constraints=between(1, 1), defaultSelectionEntryId="axe")
    outer = group("kit", selectionEntryGroups=[inner], constraints=between(None, 3))
    army, kept = band(tmp_path, entry("band", selectionEntryGroups=[outer])), Folds()
    assert list(options(sheet(army, kept))) == ["Axe", "Bow"]
    kept.toggle(folds(sheet(army, kept))["Kit"].key)
    assert [(ln.name, ln.mark) for ln in options(sheet(army, kept)).values()] == [
        ("Axe", Mark.RADIO)
    ]


def test_a_kind_of_model_that_an_option_rules_out_is_locked(tmp_path):
    hound = entry("hound", 4, "model", modifiers=[change("set", "hidden", True, has("axe"))])
    army = band(tmp_path, entry("band", selectionEntries=[hound, ARMS[0]]))
    assert not options(sheet(army))["Hound"].locked
    click(army, "Axe")
    line = options(sheet(army, Folds(show_hidden=True)))["Hound"]
    assert line.locked and "Axe" in plain(line)
