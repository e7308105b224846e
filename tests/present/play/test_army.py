"""What concerns the whole army: its masthead, its rule book, the hand-in list and the deck."""

from dataclasses import replace

import pytest

from armybuilder.engine import edits, evaluate
from armybuilder.outputs.pdf.options import Layout
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.contents import contents
from armybuilder.present.play.deck import changed_cards, list_deck
from armybuilder.present.play.prose import Grid, Passage, blocks
from armybuilder.present.play.rules import Topic
from armybuilder.present.play.runs import Run, Tone
from tests.formats.bridge.shapes import militia
from tests.lists import bundled, case_report
from tests.outputs.pdf.checks import printed
from tests.present.play.reading import facts, lines, text

HOUSE_RULE = """[[weapons]]
name = "Militia rifle"
ranged = [{ R = 30, FP = 1, RS = 3, AP = "-", D = 1 }]
"""


def full_text(army, title):
    (found,) = (entry for entry in army.book.entries if entry.title == title)
    return " ".join(text(block.runs) for block in found.text)


def test_the_masthead_has_the_total_the_verdict_and_the_choices(clans):
    head = clans.masthead
    assert (head.name, head.points, head.limit) == ("Mining clans", "2,987", "/ 3,000 pts")
    assert (head.legal, head.verdict, head.problems, head.proviso) == (True, "Legal", (), "")
    assert head.about == "Imperialis Militia · 20 units · 92 models"
    assert facts(head.facts)["Provenance"] == "Kinfolk Helots, Industrial Levy"
    assert "30 Oct 2025" in head.stamp
    assert head.data.startswith(head.stamp)


def test_only_the_first_problems_are_listed():
    army = militia(limit=None)
    for _ in range(14):
        army.add("Fire Support Troop")
    head = Briefing(army.report).masthead
    assert (head.limit, head.legal, head.trouble) == ("pts", False, "This list is illegal")
    assert len(head.problems) == 13
    assert text(head.problems[-1].runs) == f"And {len(army.report.problems) - 12} more."


@pytest.mark.parametrize("layout", Layout)
def test_every_printout_says_that_it_rests_on_house_rules(home, layout):
    roster = case_report("fire-support-autocannons").roster  # Kept for other tests, so read first.
    (home / "datasheets").mkdir()
    (home / "datasheets" / "rifles.toml").write_text(HOUSE_RULE, "utf-8")
    report = evaluate(roster, bundled.__wrapped__())
    pdf = printed(report, layout=layout)
    assert "House rules" in pdf.pages[0].text
    assert "House rules: rifles.toml" in pdf


def test_the_book_has_nothing_on_building_the_list(clans):
    assert full_text(clans, "Kinfolk Helots").endswith("their base Movement.")
    assert "Open point" not in full_text(clans, "Reaping Blow (2)")
    titles = {entry.title for entry in clans.book.entries}
    assert not titles & {"Crusade", "Las trait", "Officer of the Line (3)", "Logistical Benefit"}
    assert list(lines(clans.army_rules)) == ["Kinfolk Helots", "Industrial Levy"]
    assert list(clans.book.topics) == [t for t in Topic if t not in (Topic.STATUSES, Topic.CORE)]


def test_a_rule_links_to_others_but_not_to_itself(clans):
    (entry,) = (each for each in clans.book.entries if each.title == "Irregulars")
    keys = {run.key for block in entry.text for run in block.runs}
    assert keys == {"", "rule-cavalry-type", "rule-line"}


def test_a_screen_also_has_the_core_rules_in_full_and_each_status_once():
    texts = Briefing(case_report("void-raiders"), statuses=True).all_texts
    core = [entry.title for entry in texts[Topic.CORE]]
    assert "Hit Test" in core
    assert "Pinned" not in core
    assert "Pinned" in [entry.title for entry in texts[Topic.STATUSES]]


def test_a_legion_s_book_has_no_empty_entry_and_no_second_heading(angels):
    titles = [entry.title for entry in angels.book.entries]
    assert all(entry.text for entry in angels.book.entries)
    assert len(titles) == len(set(titles))
    assert {"Armourbane", "Vehicle type", "Bulky (2, 3 or 7)"} <= set(titles)
    assert "Officer of the Line (2)" not in titles


def test_markdown_becomes_passages_and_grids():
    written = "# Head\n\nA *b* **c**\n\n1. One\n   - Two\n\n| X | Y |\n|---|---|\n| 1 | 2 |"
    assert blocks(written, lambda _: ()) == (
        Passage((Run("Head", Tone.STRONG),)),
        Passage((Run("A "), Run("b", Tone.ITALIC), Run(" "), Run("c", Tone.STRONG))),
        Passage((Run("One"),), 1, "1."),
        Passage((Run("Two"),), 2, "•"),
        Grid((((Run("X"),), (Run("Y"),)), ((Run("1"),), (Run("2"),)))),
    )


def test_the_hand_in_list_has_each_loadout_and_the_parts_of_each_price(clans):
    primary, phalanx = clans.detachments[:2]
    assert (primary.name, primary.points) == ("Crusade Primary Detachment", "920 pts")
    assert phalanx.about == "Apex · unlocked by Force Commander"
    troop = next(unit for unit in primary.units if unit.title == "Infantry Troop #1")
    assert (troop.role, troop.size, troop.points) == ("Troops", "20 models", "105")
    assert troop.prime == "Logistical Benefit (Heavy Transport)"
    assert [text(line) for line in troop.lines] == [
        "1× Infantry Sergeant: Militia rifle, Frag grenades",
        "18× Militia Infantry: Militia shotgun, Frag grenades",
        "1× Militia Infantry: Mining laser, Frag grenades",
        "Points: base 90, Mining laser 15",
    ]
    assert [run.tone for run in troop.lines[1] if "s" in run.text] == [Tone.PLAIN, Tone.QUIET]


def test_wargear_taken_twice_is_counted_in_the_hand_in_list():
    army = militia()
    gorgon = army.add("Militia Gorgon Transporter")
    army.take(gorgon, "Hull (Front) Mounted hunter-killer missile", count=2)
    loadout, price = Briefing(army.report).detachments[0].units[0].lines
    assert "2× Hull (Front) Mounted hunter-killer missile" in text(loadout)
    assert text(price).endswith("missile 2 × 5")


def test_units_that_play_alike_share_an_entry_under_all_their_names():
    army = militia()
    units = [army.add("Levy Troop") for _ in range(4)]
    army.take(units[1], "Frag grenades")
    army.roster = edits.set_custom_name(army.roster, units[3], "Dregs")
    briefing = Briefing(army.report)
    assert [each.title for each in briefing.alike] == ["Levy Troop #1, #3, Dregs", "Levy Troop #2"]
    assert "Irregulars" in lines(briefing.shared_rules(2))
    assert "Frag grenades" not in lines(briefing.shared_rules(2))


def test_a_card_is_outdated_by_a_change_to_it_and_by_nothing_else():
    army = militia()
    tank, levy = army.add("Militia Leman Russ Tank"), army.add("Levy Troop")
    before = army.report
    assert changed_cards(evaluate(replace(army.roster, name="New"), army.catalogue), before) == []
    second = army.add("Militia Leman Russ Tank")
    assert changed_cards(army.report, before) == [tank, second]
    before = army.report
    army.choose("Provenance", "Kinfolk Helots")
    assert changed_cards(army.report, before) == [levy]


def test_a_deck_of_some_units_has_only_their_rules():
    report = case_report("army-3000-mining-clans")
    deck = list_deck(report, [report.units[-1].id])
    titles = {entry.title for entry in deck.book.entries}
    assert ([unit.label for unit in deck.units], deck.caution) == (["Ogryn Brute Troop"], "")
    assert {"Heedless", "Pinned"} <= titles
    assert not {"Kinfolk Helots", "Irregulars"} & titles


def test_the_contents_list_units_under_detachments_and_then_the_rules(clans):
    listed = [(row.key, row.text) for row in contents(clans) if not row.inert]
    assert listed[:2] == [("army", "The army"), ("unit-1", "Force Commander")]
    assert [key for key, _ in listed[-2:]] == ["turn", "rules"]
    found = [row.text for row in contents(clans, "DOZER blade")]
    assert found[0] == "Crusade Primary Detachment"
    assert found[1:] == [
        "Militia Industrial Rig #1",
        "Militia Industrial Rig #2",
        "Rules",
        "Dozer blade",
    ]


def test_a_link_takes_nothing_from_the_words_around_it():
    assert blocks("*Go far\nnow*", lambda said: [(3, 6, "far")] * ("far" in said)) == (
        Passage(
            (
                *(Run("Go ", Tone.ITALIC), Run("far", Tone.ITALIC, "far")),
                *(Run(" ", Tone.ITALIC), Run("now", Tone.ITALIC)),
            )
        ),
    )


def test_a_list_s_depth_goes_back_down():
    written = "- One\n  - Two\n- Three\n\nFour"
    assert [block.depth for block in blocks(written, lambda _: ())] == [1, 2, 1, 0]


def test_the_contents_find_a_unit_by_its_weapon_or_say_that_nothing_matches(clans):
    assert [row.text for row in contents(clans, "medusa")][1:] == ["Heavy Ordnance Battery"]
    assert [row.detail for row in contents(clans, "qwxz")] == ["Nothing matches."]


def test_a_rule_s_title_has_every_value_in_the_army_from_the_least():
    army = militia()
    for name in ("Heavy Ordnance Battery", "Fire Support Troop", "Field Gun Battery"):
        army.add(name)
    assert "Bulky (3, 5 or 8)" in [entry.title for entry in Briefing(army.report).book.entries]
