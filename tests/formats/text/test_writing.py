import json
import random
from dataclasses import replace

import pytest

from armybuilder.app.data.game_data import load_data
from armybuilder.app.opening import open_list
from armybuilder.engine import evaluate
from armybuilder.files.errors import InputError
from armybuilder.outputs.pdf.options import Layout, PrintOptions
from armybuilder.outputs.pdf.rendering import render
from armybuilder.outputs.text.styles import DISCORD_LIMIT, Style
from armybuilder.outputs.text.writing import write_text
from armybuilder.roster.model import JOINS, RIDES_IN, Benched
from tests.app.toy_game import LIST, write_game
from tests.formats.text.layouts import contents
from tests.lists import CASES, bundled, case_report, report_of
from tests.outside import shared_path
from tests.random_edits import random_edit, start

COMPACT = """\
Name: Pair [400 pts]
Faction: Imperialis Militia
Player: Sam Hill
Limit: 500
Allegiance: Traitor

Crusade Primary Detachment
Command Troop "Orrey's own" (5): power fist - 85
2x Infantry Troop (20) - 180
Infantry Troop (20): plasma gun, vexilla, vox - 115
  Note: Holds the left.

Tactical Support
Militia Medicae - 20
"""

LINKED = """\
Allegiance: Loyalist
Crusade Primary Detachment
  Slot: Troops "The line"
    Note: Cheap ones
    Note: only.
  Force Commander
    Joins: Infantry Troop [2]
  Infantry Troop
  Infantry Troop
    Note: Goes first.
    Rides in: Militia Utility Hauler
  Militia Utility Hauler
"""


@pytest.mark.parametrize("case", CASES)
def test_every_case_reads_back(case):
    report = case_report(case)
    assert report_of(write_text(report)).roster == report.roster
    compact = report_of(write_text(report, Style.COMPACT))
    assert (contents(compact), compact.verdict) == (contents(report), report.verdict)


@pytest.mark.parametrize("style", [Style.COMPACT, Style.MARKDOWN, Style.OPPONENT])
@pytest.mark.parametrize("seed", range(3))
def test_any_list_reads_back_with_its_own_names(seed, style):
    rng, roster = random.Random(seed), start()
    for _ in range(40):
        roster = random_edit(rng, roster)
    report = evaluate(roster, bundled())
    read = report_of(write_text(report, style))
    assert (contents(read), read.verdict) == (contents(report), report.verdict)
    assert {unit.custom_name for unit in read.units} == {unit.custom_name for unit in report.units}


def test_the_compact_style_has_a_line_for_each_kind_of_unit():
    assert write_text(report_of(COMPACT), Style.COMPACT) == COMPACT


def test_a_line_grows_only_where_the_short_one_would_mean_another_unit():
    both = "Infantry Troop\n  18x Militia Infantry\n  1x Militia Infantry: Flamer, Militia vox"
    assert write_text(report_of(both), Style.COMPACT).endswith(
        "Infantry Troop (20): 1x Militia Infantry: Flamer, Militia vox - 105\n"
    )


def test_markdown_has_headings_and_bullets():
    lines = write_text(report_of(COMPACT), Style.MARKDOWN).splitlines()
    assert lines[0] == "## Pair [400 pts]"
    assert {"### Tactical Support", "- **2x Infantry Troop** (20) - 180"} <= set(lines)


def test_the_opponent_is_shown_no_points_and_no_notes():
    text = write_text(report_of(COMPACT), Style.OPPONENT)
    assert "2x Infantry Troop (20)\n" in text
    assert not any(word in text for word in ("pts", " - ", "400", "Holds"))


def test_the_full_style_has_every_model_and_price():
    lines = write_text(report_of(COMPACT)).splitlines()
    assert "      Power fist (replaces Militia rifle) [15 pts]" in lines
    assert lines[-3:] == [
        "Tactical Support [20 pts]",
        "  Militia Medicae [20 pts]",
        "    1x Militia Medicae",
    ]


@pytest.mark.parametrize("style", [Style.FULL, Style.COMPACT, Style.MARKDOWN])
def test_passengers_leaders_and_slot_notes_are_kept(style):
    report = report_of(LINKED)
    commander, _, second, hauler = (unit.node.selection for unit in report.units)
    assert [(each.key, each.to) for each in commander.attachments] == [(JOINS, second.id)]
    assert [(each.key, each.to) for each in second.attachments] == [(RIDES_IN, hauler.id)]
    (noted,) = report.roster.forces[0].forces[0].slot_notes
    assert (noted.custom_name, noted.note) == ("The line", "Cheap ones\nonly.")
    assert report_of(write_text(report, style)).roster == report.roster


@pytest.mark.parametrize("style", Style)
def test_the_bench_is_never_shared(style):
    report = report_of(COMPACT)
    ogryns = report_of("Ogryn Brute Troop").units[0].node
    benched = replace(report.roster, bench=(Benched(ogryns.selection, ogryns.faction.id),))
    assert "Ogryn" not in write_text(evaluate(benched, bundled()), style)


@pytest.mark.parametrize("style", Style)
def test_an_illegal_list_says_so_in_a_line_that_reading_passes_over(style):
    text = write_text(case_report("bad-two-voxes"), style)
    assert "Not legal: " in text
    assert report_of(text).verdict == "illegal"


def test_3000_points_fit_in_a_chat_message():
    assert len(write_text(case_report("army-3000-mining-clans"), Style.COMPACT)) < DISCORD_LIMIT


@pytest.mark.parametrize("text", [LIST, LIST.replace("Halberd", "0x Pike")])
@pytest.mark.parametrize("style", Style)
def test_community_data_is_written_in_the_same_styles(text, style, tmp_path):
    data = load_data(write_game(tmp_path))
    report = report_of(text, data)
    assert report.verdict == ("illegal" if "0x" in text else "legal")
    assert report_of(write_text(report, style), data).roster == report.roster


def test_a_roster_pdf_opens_as_its_list_and_holds_only_what_it_shows(tmp_path):
    report = report_of(LINKED)
    (tmp_path / "a.pdf").write_bytes(render(report).data)
    opened = open_list(tmp_path / "a.pdf")
    assert (contents(opened.report), opened.notes) == (contents(report), ())
    assert "Goes first." in opened.text
    assert [word in opened.text for word in ("Cheap", "Rides", "Joins")] == [False, True, True]


def test_cards_hold_no_list(tmp_path):
    cards = render(report_of(LINKED), PrintOptions(layout=Layout.CARDS))
    (tmp_path / "a.pdf").write_bytes(cards.data)
    with pytest.raises(InputError, match="this PDF holds no list"):
        open_list(tmp_path / "a.pdf")


@pytest.mark.parametrize("name", ["dark-angels-747", "daemons-2998"])
def test_a_real_roster_reads_back(name):
    expected = json.loads(shared_path("rosters/expected.json").read_text("utf-8"))
    if not (entry := expected.get(f"hh3/{name}.rosz")):
        pytest.skip("this folder has other rosters")
    report = open_list(
        shared_path(f"rosters/hh3/{name}.rosz"), load_data(shared_path(entry["data"]))
    ).report
    assert report_of(write_text(report), report.catalogue).roster == report.roster
    compact = report_of(write_text(report, Style.COMPACT), report.catalogue)
    assert contents(compact) == contents(report)
