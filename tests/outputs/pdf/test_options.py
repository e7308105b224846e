import subprocess
import sys

import pytest

from armybuilder.outputs.pdf.options import Paper, PrintOptions, default_paper


@pytest.fixture(autouse=True)
def no_locale(monkeypatch):
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(variable, raising=False)


@pytest.mark.parametrize(
    ("name", "paper"),
    [
        ("en_US.UTF-8", Paper.LETTER),
        ("fr_CA", Paper.LETTER),
        ("English_United States.1252", Paper.LETTER),
        ("en_GB.UTF-8", Paper.A4),
        ("ca_ES@valencia", Paper.A4),
        ("C", Paper.A4),
    ],
)
def test_paper_follows_the_locale(monkeypatch, name, paper):
    assert default_paper(name) is paper
    monkeypatch.setenv("LANG", name)
    assert PrintOptions().paper is paper


def test_the_paper_variable_outranks_the_language(monkeypatch):
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    monkeypatch.setenv("LC_PAPER", "pl_PL.UTF-8")
    assert default_paper("en_US") is Paper.A4


def test_options_come_without_reportlab():
    code = "import sys, armybuilder.outputs.pdf; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
