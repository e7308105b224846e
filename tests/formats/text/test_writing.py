import json

import pytest

from armybuilder.app.game_data import load_data
from armybuilder.app.opening import open_list
from armybuilder.formats.text.writing import write_text
from tests.app.toy_game import LIST, write_game
from tests.lists import CASES, case_report, report_of
from tests.outside import shared_path

SHORT = """\
Name: Pair [335 pts]
Limit: 500
Allegiance: Traitor

Crusade Primary Detachment
 Force Commander "Orrey"
  1x Force Commander
   Power fist (replaces Charnabal sabre)
 Command Troop
 2x Infantry Troop
"""


@pytest.mark.parametrize("case", CASES)
def test_every_case_reads_back_from_both_forms(case):
    report = case_report(case)
    for short in (False, True):
        assert report_of(write_text(report, short)).roster == report.roster


def test_the_short_form_leaves_out_defaults():
    assert write_text(report_of(SHORT), short=True) == SHORT


def test_the_full_form_has_every_model_and_price():
    lines = write_text(report_of(SHORT)).splitlines()
    assert "      Power fist (replaces Charnabal sabre) [15 pts]" in lines
    assert lines[-3:] == [
        "  Infantry Troop [90 pts]",
        "    1x Infantry Sergeant",
        "    19x Militia Infantry",
    ]


def test_3000_points_fit_in_a_chat_message():
    assert len(write_text(case_report("army-3000-mining-clans"), short=True)) < 2000


@pytest.mark.parametrize("text", [LIST, LIST.replace("Halberd", "0x Pike")])
def test_community_data_is_written_in_the_same_form(text, tmp_path):
    report = report_of(text, load_data(write_game(tmp_path)))
    lines = write_text(report, short=True).splitlines()
    said = [line for line in lines if not line.startswith("Not legal: ")]
    assert " ".join(said).split()[5:] == text.split()[3:]
    assert (said != lines) == ("0x" in text)
    assert report.verdict == ("illegal" if "0x" in text else "legal")


@pytest.mark.parametrize("name", ["dark-angels-747", "daemons-2998"])
def test_a_real_roster_reads_back_from_both_forms(name):
    expected = json.loads(shared_path("rosters/expected.json").read_text("utf-8"))
    if not (entry := expected.get(f"hh3/{name}.rosz")):
        pytest.skip("this folder has other rosters")
    data = load_data(shared_path(entry["data"]))
    report = open_list(shared_path(f"rosters/hh3/{name}.rosz"), data).report
    for short in (False, True):
        assert report_of(write_text(report, short), data).roster == report.roster
