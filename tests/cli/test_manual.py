import re
import shlex
from pathlib import Path

from tests.lists import report_of

ROOT = Path(__file__).parents[2]


def test_every_command_in_the_manual_prints_what_it_says(run, tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?m)^\$ armybuilder (.*)\n((?:[^$`].*\n)+)", manual)
    monkeypatch.chdir(tmp_path)
    assert examples
    for command, printed in examples:
        arguments = [ROOT / word if "/" in word else word for word in shlex.split(command)]
        assert run(*arguments).out == printed


def test_the_manuals_text_list_is_legal():
    manual = (ROOT / "docs" / "sharing.md").read_text(encoding="utf-8")
    assert report_of(re.search(r"(?s)```text\n(.*?)```", manual)[1]).verdict == "legal"
