import importlib.util
import runpy
from pathlib import Path

import pytest

import armybuilder.__main__

PACKAGING = Path(__file__).parents[2] / "packaging"


@pytest.fixture(scope="module")
def licences_of():
    script = runpy.run_path(str(PACKAGING / "licences.py"))

    def gather(*shipped):
        files = (importlib.util.find_spec(s).origin if isinstance(s, str) else s for s in shipped)
        try:
            return script["third_party_licences"](map(Path, files))
        except script["LicenceMissing"] as error:
            return f"refused: {error}"

    return gather


def test_whatever_is_shipped_brings_its_licence(licences_of):
    text = licences_of("PySide6", "lxml", "pymupdf_fonts.FiraGO_Bold", PACKAGING / "launcher.py")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text
    assert "GNU GENERAL PUBLIC LICENSE" in text
    assert "PDFium Authors" in text
    assert "SIL OPEN FONT LICENSE" in text and "\nFiraGO: " in text
    assert "\nlxml " in text and "\nreportlab " not in text


def test_a_font_under_another_licence_stops_the_build(licences_of):
    assert "the font Ubuntu" in licences_of("pymupdf_fonts.Ubuntu_Regular")


def test_a_file_of_unknown_origin_stops_the_build(licences_of, tmp_path):
    assert "belongs to no package" in licences_of(tmp_path / "stray.dll")


def test_the_frozen_program_exits_as_the_command_does(monkeypatch):
    monkeypatch.setattr(armybuilder.__main__, "main", lambda: 1)
    with pytest.raises(SystemExit) as ended:
        runpy.run_path(str(PACKAGING / "launcher.py"))
    assert ended.value.code == 1
