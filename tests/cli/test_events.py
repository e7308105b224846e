import csv
import json
from pathlib import Path

import pdfplumber
import pytest

from tests.lists import outlined
from tests.outside import shared_path

FOLDER = Path(__file__).parents[1] / "cases" / "events"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
EVENT = FOLDER / "event.toml"


def checked(run, *arguments):
    code, out, _ = run("check", *arguments, "--json")
    return code, json.loads(out)


def entry(folder, name, header="", army="Command Troop; Infantry Troop"):
    path = folder / f"{name}.txt"
    path.write_text(f"{header}\n" + outlined(f"Crusade Primary Detachment{{{army}}}"))
    return path


@pytest.mark.parametrize("case", EXPECTED)
def test_a_case_gives_its_verdict_points_and_words(case, run):
    expected = EXPECTED[case]
    # The Militia need no other data, even where the event names what only a Legion has.
    if "Faction:" in (FOLDER / case).read_text():
        for name in expected["installed"]:
            run("data", "add", shared_path(f"catalogues/{name}"))
    code, (result,) = checked(run, FOLDER / case, "--event", FOLDER / expected["event"])
    assert (result["verdict"], result["points"]) == (expected["verdict"], expected["points"])
    assert (code, result["limit"]) == (int(expected["verdict"] != "legal"), 1500)
    errors = [problem for problem in result["problems"] if problem["source"] == "event"]
    assert [error["severity"] for error in errors] == ["error"] * code
    assert all(word in errors[0]["message"] for word in expected.get("mentions", ()))


def test_allegiance_mode_and_player_end_the_csv_and_are_in_the_json(run, tmp_path):
    file = entry(tmp_path, "a", "Player: Ann\nAllegiance: Traitor\nMode: Zone Mortalis")
    header, row = csv.reader(run("check", file, "--csv").out.splitlines())
    told = {"allegiance": "Traitor", "mode": "Zone Mortalis", "player": "Ann"}
    assert list(zip(header, row, strict=True))[-3:] == list(told.items())
    assert checked(run, file)[1][0].items() >= told.items()


def test_the_verdict_names_the_event_and_nobody_is_told_to_raise_its_limit(run, tmp_path):
    (event := tmp_path / "e.toml").write_text('name = "Skirmish"\npoints = 100')
    out = run(
        "check", entry(tmp_path, "a", "Limit: 3000\nAllegiance: Loyalist"), "--event", event
    ).out
    assert "illegal for Skirmish, 160 of 100 points" in out
    assert "60 over the limit of 100 at Skirmish; remove something." in out
    assert run("check", tmp_path / "a.txt", "--event", event, "--limit", "3000").code == 2


def test_an_unknown_name_lets_no_list_pass(run, tmp_path):
    (event := tmp_path / "e.toml").write_text('name = "E"\n[[limits]]\nof = "Levy Trop"\nmax = 0')
    code, out, err = run("check", FOLDER / "three-tanks.txt", "--event", event, "--json")
    assert (code, json.loads(out)[0]["verdict"]) == (2, "unchecked")
    assert 'e.toml: nothing is called "Levy Trop"' in err and 'did you mean "Levy Troop"' in err


def test_a_broken_event_is_told_in_a_line(run, tmp_path):
    (event := tmp_path / "e.toml").write_text('name = "E"\npionts = 5')
    code, out, err = run("check", FOLDER / "three-tanks.txt", "--event", event)
    assert (code, out) == (2, "")
    assert err == f'{event}: unknown key "pionts"; closest is "points"\n'


def test_a_team_has_one_allegiance_and_each_player_the_limit(run, tmp_path):
    teams = 'teams = [{name = "A", players = ["ann", "Bo"]}, {name = "B", players = ["Cy", "Di"]}]'
    (event := tmp_path / "e.toml").write_text(f'name = "E"\npoints = 200\nteam_size = 2\n{teams}')
    for name, side in {
        "Ann": "Loyalist",
        "Bo": "Traitor",
        "Cy": "Traitor",
        "Di": "Traitor",
    }.items():
        entry(tmp_path, name, f"Allegiance: {side}")
    code, results = checked(run, tmp_path, "--event", event)
    assert (code, [each["verdict"] for each in results]) == (1, ["illegal"] * 2 + ["legal"] * 2)
    assert "ann is Loyalist and Bo is Traitor" in results[0]["problems"][0]["message"]


def test_several_lists_make_one_pdf_with_contents(run, tmp_path):
    entry(tmp_path, "Ann", "Allegiance: Loyalist")
    (tmp_path / "Bo.jpg").write_bytes(b"\xff\xd8\0")
    arguments = (
        tmp_path,
        FOLDER / "four-tanks.txt",
        "--event",
        EVENT,
        "-o",
        pdf := tmp_path / "all.pdf",
    )
    run("export", *arguments, "--summary")
    code, out, err = run("export", *arguments, "--summary")
    assert (code, out) == (
        1,
        f"Wrote {pdf}: 1 illegal, 1 legal, 1 unreadable\n",
    ) and "Bo.jpg" in err
    with pdfplumber.open(pdf) as opened:
        contents, first, second = (page.extract_text() for page in opened.pages)
    mark = checked(run, tmp_path / "Ann.txt")[1][0]["fingerprint"]
    assert f"Legal {mark} 2" in contents and mark in first
    assert "Illegal for Winter muster" in second
    assert run("export", tmp_path, "-o", tmp_path / "all.txt").code == 2


def test_export_attaches_an_event_that_the_list_then_carries(run, tmp_path):
    run("export", FOLDER / "four-tanks.txt", "--event", EVENT, "-o", saved := tmp_path / "a.army")
    assert "illegal for Winter muster, 680 of 1,500" in run("check", saved).out


def test_diff_finds_nothing_between_formats_and_orders(run, tmp_path):
    one = entry(tmp_path, "a", "Name: One\nAllegiance: Loyalist")
    other = entry(tmp_path, "b", "Allegiance: Loyalist", "Infantry Troop; Command Troop")
    run("export", other, "-o", tmp_path / "b.army")
    assert run("diff", one, tmp_path / "b.army") == (0, "No difference\n", "")
    found = json.loads(run("diff", one, tmp_path / "b.army", "--json").out)
    assert found["same"] and found["before"]["fingerprint"] == found["after"]["fingerprint"]


def test_diff_tells_of_units_points_limit_and_verdict(run):
    code, out, _ = run(
        "diff", FOLDER / "three-tanks.txt", FOLDER / "four-tanks.txt", "--event", EVENT
    )
    assert (code, out.splitlines()) == (
        1,
        [
            "550 to 680 points; was legal, now illegal",
            "  Added: Militia Leman Russ Tank, 130 points",
        ],
    )
    found = json.loads(
        run("diff", FOLDER / "four-tanks.txt", FOLDER / "three-tanks.txt", "--json").out
    )
    assert found["army"] == [{"name": "Limit", "before": "2,000", "after": "1,500"}]
    assert [(unit["change"], unit["after"]) for unit in found["units"]] == [("removed", None)]
    assert run("diff", FOLDER / "four-tanks.txt", "no-such.txt").code == 2
