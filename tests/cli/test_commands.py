import csv
import json
import os
import subprocess
import sys

import pdfplumber
import pytest

from armybuilder import __version__
from armybuilder.cli import COMMANDS
from armybuilder.gui.startup import running
from tests.app.toy_game import LIST, write_game
from tests.lists import FOLDER, case_path, case_text
from tests.outside import shared_path

LEGAL = case_path("fire-support-autocannons")


def pdf_text(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(page.extract_text() for page in pdf.pages)


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


def test_help_lists_every_command_with_examples(run):
    out = run("--help").out
    assert all(f"\n  {command} " in out for command in COMMANDS)
    assert "armybuilder check entries/" in out
    assert run("--version") == (0, f"Army Builder {__version__}\n", "")


def test_no_command_or_a_list_opens_the_window(run, monkeypatch):
    opened = []
    monkeypatch.setattr(running, "run", lambda paths: opened.append(paths) or 0)
    assert (run().code, run(LEGAL).code, opened) == (0, 0, [[], [LEGAL]])
    assert run("gone.army") == (2, "", "gone.army: there is no such file\n")


def test_the_window_is_reached_before_anything_slow_is_imported():
    code = (
        "import sys; from armybuilder import __main__; from armybuilder.gui.startup import running;"
        "running.run = lambda paths: print(*sys.modules); __main__.main()"
    )
    assert not {b"typer", b"pydantic", b"armybuilder.engine"} & {
        *python(code, LEGAL).stdout.split()
    }


def test_checking_needs_no_qt_and_redirected_output_keeps_every_letter(tmp_path):
    file = tmp_path / "a.txt"
    file.write_text(LEGAL.read_text().replace("section", "Żółć [bold]\x1b[2J"), encoding="utf-8")
    code = "import sys; from armybuilder.__main__ import main; main(); print(*sys.modules)"
    out = python(code, "check", file, "--explain", PYTHONIOENCODING="ascii").stdout
    assert out.startswith("Autocannon Żółć [bold]?[2J: legal, 280 of 1,000 points".encode())
    assert "3 × 20 Autocannon".encode() in out
    assert b"PySide6" not in out and b"reportlab" not in out


def test_explain_shows_steps_unlocks_and_locks(run):
    out = run("check", LEGAL, "--explain").out
    assert "Fire Team, LD 7: 6, +1 Warrior Elite" in out
    assert "Tactical Support: 120 points, unlocked by Command Troop" in out
    assert "needs the Gene-crafted Provenance" in out
    unit = json.loads(run("check", LEGAL, "--explain", "--json").out)[0]["units"][-1]
    assert sum(part["count"] * part["each"] for part in unit["explanation"]["price"]) == 120


def test_a_folder_gives_one_table(run):
    code, out, _ = run("check", FOLDER, "--limit", 1000)
    assert code == 2  # The folder's expected.json is no list.
    assert out.split()[:7] == [
        "File",
        "Faction",
        "Claimed",
        "Points",
        "Limit",
        "Verdict",
        "Problems",
    ]
    assert out.endswith(" legal, 1 unreadable\n")


def test_an_unreadable_list_is_a_row_like_any_other(run, tmp_path):
    bad = tmp_path / "bad.txt"
    bad.write_text(case_text("void-raiders").replace("Limit:", "Faction: Orks\nLimit:"))
    assert run("check", bad).err.startswith(f"{bad}, line 2: no installed data has a faction")
    code, out, _ = run("check", bad, LEGAL, "--csv")
    assert [row["verdict"] for row in csv.DictReader(out.splitlines())] == ["unreadable", "legal"]
    first, second = json.loads(run("check", bad, LEGAL, "--json").out)
    assert (code, first["verdict"], first.keys()) == (2, "unreadable", second.keys())


@pytest.mark.parametrize("ending", [".army", ".TXT"])
def test_an_export_checks_alike(run, tmp_path, ending):
    out = tmp_path / f"out{ending}"
    assert run("export", LEGAL, "-o", out).code == 0
    assert run("check", out) == run("check", LEGAL)


def test_cards_can_be_printed_for_one_unit_or_without_a_list(run, tmp_path):
    out = tmp_path / "out.pdf"
    run("export", LEGAL, "-o", out, "--layout", "cards", "--unit", "fire support troop")
    assert "Fire Team" in pdf_text(out) and "Bodyguard" not in pdf_text(out)
    run("card", "Command Troop", "-o", out, "--paper", "Letter")
    assert "Bodyguard" in pdf_text(out)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["export", LEGAL, "-o", "a.doc"], "one of .pdf, .html, .txt"),
        (["export", LEGAL, "-o", "no/folder/a.txt"], "Could not write"),
        (["export", LEGAL, "-o", "a.rosz"], "data add BSData/"),
        (["convert", LEGAL, "-o", "a.army"], "data add BSData/"),
        (["check", LEGAL, "--data", "nowhere"], "nowhere: there is no such"),
        (["check", LEGAL, "--json", "--csv"], "cannot go with"),
        (["rule", "Bulkey"], 'did you mean "Bulky"'),
        (["data", "remove", "Orks"], "no installed data"),
    ],
)
def test_a_mistake_gets_a_sentence(run, arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, _, err = run(*arguments)
    assert (code, list(tmp_path.iterdir())) == (2, [])
    assert words in err


@pytest.mark.parametrize(
    ("name", "words"),
    [("bulky (3)", "Takes 3 transport"), ("BS", "Ballistic Skill"), ("Autocannon", "48  2   7")],
)
def test_a_rule_weapon_or_characteristic_is_printed(run, name, words):
    assert words in run("rule", name).out


def test_data_is_added_listed_updated_and_removed(run, tmp_path):
    game, text, saved = write_game(tmp_path / "game"), tmp_path / "a.txt", tmp_path / "a.army"
    text.write_text(LIST)
    assert run("data", "add", game).out.startswith("Installed Toy Wars")
    assert "Toy Wars" in run("data", "list").out
    assert run("data", "lint", game).out.startswith("No mistakes")
    assert run("export", text, "-o", saved).code == 0
    assert run("data", "update").out.startswith("Up to date")
    write_game(game, price=12, year=2024)
    assert "which a saved list uses" in run("data", "update", "toy wars").out
    checked = run("check", saved).out
    assert "37.5 of 100" in checked and "31.5 to 37.5 points" in checked
    assert "data: Toy Wars of " in checked and ",Toy Wars of " in run("check", saved, "--csv").out
    old = json.loads(saved.read_text())["data"]["hash"][:12]
    assert old in run("data", "remove", "Toy Wars").err
    assert "a.army; add --force" in run("data", "remove", old).err
    assert run("data", "remove", old, "--force").code == 0
    assert "31.5 to 37.5 points" in run("check", saved).out


def test_a_broken_datasheet_is_listed_and_stops_nothing(run, home):
    (home / "datasheets").mkdir()
    assert run("data", "lint").code == 0
    (home / "datasheets" / "mine.toml").write_text("[[rulez]]")
    code, out, _ = run("data", "lint")
    assert (code, "mine.toml" in out) == (1, True)
    code, _, err = run("check", LEGAL)
    assert (code, "mine.toml" in err) == (0, True)
    assert "$defs" in json.loads(run("data", "schema").out)


def test_a_list_is_converted_there_and_back(run, tmp_path):
    data = shared_path("catalogues/hh3-2025-11.zip")
    there, back = tmp_path / "there.army", tmp_path / "back.army"
    assert run("convert", LEGAL, "-o", there, "--data", data).code == 0
    assert run("check", there).code == 2
    assert run("convert", there, "-o", back, "--data", data).code == 0
    assert run("check", back) == run("check", LEGAL)


def test_a_limit_may_be_written_as_in_a_list(run):
    assert "of 3,000 points" in run("check", case_path("void-raiders"), "--limit", "3,000 pts").out
    assert "whole number" in run("check", case_path("void-raiders"), "--limit", "lots").err


def test_data_that_cannot_be_read_still_gives_a_script_its_array(run, tmp_path):
    code, out, _ = run("check", case_path("void-raiders"), "--data", tmp_path, "--json")
    assert (code, [result["verdict"] for result in json.loads(out)]) == (2, ["unreadable"])


def test_an_export_warns_that_a_correction_was_left_out(run, home, tmp_path):
    (home / "datasheets").mkdir(parents=True)
    (home / "datasheets" / "faq.toml").write_text('name = "torn', encoding="utf-8")
    code, _, err = run("export", case_path("void-raiders"), "-o", tmp_path / "a.txt")
    assert code == 0
    assert "faq.toml, line 1" in err
