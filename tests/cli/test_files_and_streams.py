import ast
import csv
import errno
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import armybuilder
from armybuilder import api
from armybuilder.app import exporting
from armybuilder.app.document import Document
from armybuilder.app.opening import open_list
from armybuilder.files.folders import bundled_folder
from tests.app.toy_game import LIST, write_game
from tests.lists import case_path, case_text
from tests.outside import shared_path

LEGAL = case_path("fire-support-autocannons")


@pytest.mark.parametrize("ending", [".txt", ".army", ".ros", ".rosz"])
def test_a_list_that_an_export_replaces_can_be_got_back(run, tmp_path, ending):
    run("data", "add", write_game(tmp_path / "game"))
    source, out = tmp_path / "source.txt", tmp_path / f"out{ending}"
    source.write_text(LIST)
    assert run("export", source, "-o", out).err == ""
    first = out.read_bytes()
    source.write_text(LIST.replace("3x", "4x"))
    code, _, err = run("export", source, "-o", out)
    assert (code, Path(err.split("history: ")[1].strip()).read_bytes()) == (0, first)

    moved = out.rename(out.with_stem("moved"))
    document = Document.opened(open_list(moved))
    document.restore(document.versions()[1])
    assert document.report.points == 31.5
    assert re.search(r"2 .* 42 points.*\n *1 .* 31.5 points", run("history", moved).out)
    assert "no version 9, only 2, 1" in run("history", moved, "--restore", 9).err
    assert run("history", moved, "--restore", 1).code == 0
    assert moved.read_bytes() == first


def test_the_api_keeps_what_it_replaces_and_says_so(tmp_path):
    (out := tmp_path / "a.txt").write_text("mine")
    (warning,) = api.read_list(LEGAL).export(out)
    assert Path(warning.split("history: ")[1]).read_text() == "mine"


def test_an_export_that_leaves_something_out_reports_what_it_wrote(run, tmp_path, monkeypatch):
    less = open_list(LEGAL).report
    writer = exporting.Writer("", lambda *_: exporting.Output(b"", less, ("No Ogryns.",)))
    monkeypatch.setitem(exporting.WRITERS, ".ros", writer)
    code, out, err = run("export", case_path("void-raiders"), "-o", tmp_path / "a.ros")
    assert (code, err) == (1, "Note: No Ogryns.\n")
    assert "280 points; part of the list was left out" in out


@pytest.mark.parametrize(("command", "name"), [("convert", "v.txt"), ("export", "v.rosz")])
def test_a_list_that_older_data_cannot_hold_is_not_lost(run, tmp_path, command, name):
    run("data", "add", shared_path("catalogues/hh3-2025-11.zip"))
    (source := tmp_path / "v.txt").write_text(text := case_text("borrowed-cohorts-vagus"))
    code, out, _ = run(command, source, "-o", tmp_path / name)
    assert (code, "925" in out) == (1, False)
    run("history", source, "--restore", 1)
    assert source.read_text() == text


def test_wildcards_are_expanded_where_the_shell_does_not(run, tmp_path):
    (folder := tmp_path / "entries [1]").mkdir()
    for name in ("a.txt", "b.txt", ".hidden.txt", "c.army"):
        (folder / name).write_bytes(LEGAL.read_bytes())
    assert run("check", folder / "*.txt").out.endswith("\n2 legal\n")
    assert "*.ros: there is no such file" in run("check", folder / "*.ros").err


def test_a_csv_file_is_the_piped_one_with_a_byte_order_mark(run, tmp_path):
    text = LEGAL.read_text().replace("Autocannon section", "Третий Żółć")
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    piped, out = run("check", tmp_path, "--csv").out, tmp_path / "table.csv"
    assert piped.startswith("file,")
    assert [row["name"] for row in csv.DictReader(piped.splitlines())] == ["Третий Żółć"]
    for _ in range(2):
        assert run("check", tmp_path, "--csv", "-o", out).code == 0
        assert out.read_bytes() == piped.encode("utf-8-sig")
    assert run("check", tmp_path, "-o", tmp_path / "a.txt").code == 2


def test_a_pipe_closed_early_changes_no_verdict():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "armybuilder", "check", LEGAL, "--explain"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("number", "outcome"),
    [
        (errno.EINVAL, (0, "")),
        (errno.ENOSPC, (2, "Could not write the output: the disk is full\n")),
    ],
    ids=["a closed pipe on Windows", "a full disk"],
)
def test_output_that_cannot_be_written_is_no_crash(run, monkeypatch, number, outcome):
    def refuse(_):
        raise OSError(number, "raw words")

    with Path(os.devnull).open("w") as stream, monkeypatch.context() as patch:
        patch.setattr(stream, "write", refuse)
        patch.setattr(sys, "stdout", stream)
        code, _, err = run("check", LEGAL)
    assert (code, err) == outcome


def test_only_the_command_line_names_its_commands(run, tmp_path):
    (file := tmp_path / "a.txt").write_text(LIST)
    assert "armybuilder data add" in run("check", file).err
    assert "armybuilder data add" in run("check", file, "--json").out
    package = Path(armybuilder.__file__).parent
    command = re.compile(r"armybuilder (data|check|export|convert)|`data (add|lint|update)")
    for source in set(package.rglob("*.py")) - set(package.glob("cli/*.py")):
        text = source.read_text(encoding="utf-8")
        if command.search(text):
            nodes = list(ast.walk(ast.parse(text)))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            texts = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
            assert not [each for each in texts if command.search(str(each))], source


@pytest.mark.parametrize(("command", "name"), [("convert", "a.army"), ("export", "a.rosz")])
def test_another_price_is_noted_but_is_not_something_left_out(run, home, tmp_path, command, name):
    run("data", "add", shared_path("catalogues/hh3-2026-07.zip"))
    ours = (bundled_folder("datasheets") / "units" / "infantry-troop.toml").read_text("utf-8")
    (home / "datasheets").mkdir(parents=True)
    (home / "datasheets" / "faq.toml").write_text(ours.replace("= 90", "= 95"), "utf-8")
    (text := tmp_path / "a.txt").write_text("Loyalist\nCommand Troop\nInfantry Troop")
    code, out, err = run(command, text, "-o", tmp_path / name)
    assert (code, out.endswith("legal, 160 points\n")) == (0, True)
    assert "Infantry Troop costs 90 points there, not 95" in err
