import io
from dataclasses import replace

import pytest
from pypdf import PdfReader

from armybuilder.app.exporting import export_list
from armybuilder.app.opening import open_list
from armybuilder.engine import edits, evaluate
from armybuilder.outputs.html.phone import phone_page
from armybuilder.outputs.pdf.rendering import render
from armybuilder.present.editor.bench import BenchRows
from tests.lists import bundled, case_report

SECRET = "Held back"


@pytest.fixture
def whole():
    report = case_report("fire-support-autocannons")
    return evaluate(edits.set_custom_name(report.roster, report.units[-1].id, SECRET), bundled())


@pytest.fixture
def benched(whole):
    return evaluate(edits.bench_unit(whole.roster, bundled(), whole.units[-1].id), bundled())


def test_nothing_printed_has_the_bench(whole, benched):
    def printed(report):
        pdf = PdfReader(io.BytesIO(render(report, None).data))
        attached = b"".join(data for each in pdf.attachments.values() for data in each).decode()
        pages = " ".join(page.extract_text() for page in pdf.pages)
        return [SECRET in text for text in (pages, attached, phone_page(report).decode())]

    assert (printed(whole), printed(benched)) == ([True] * 3, [False] * 3)


@pytest.mark.parametrize("ending", [".txt", ".md", ".html", ".pdf"])
def test_an_export_says_that_it_lacks_the_bench(benched, tmp_path, ending):
    exported = export_list(benched, path := tmp_path / f"list{ending}")
    assert exported.warnings == ("The bench (1 unit) is kept only in an .army file.",)
    assert SECRET.encode() not in path.read_bytes()


def test_an_army_file_keeps_it(benched, tmp_path):
    assert export_list(benched, path := tmp_path / "list.army").warnings == ()
    assert open_list(path).roster.bench == benched.roster.bench


def test_a_unit_whose_faction_has_left_shows_its_last_price(whole, benched):
    alone = evaluate(replace(benched.roster, forces=()), bundled())
    prices = [BenchRows().of(report)[1].cells[0].text for report in (benched, alone)]
    assert prices == [str(whole.units[-1].points)] * 2
