import re
from dataclasses import replace

import lxml.html
import pytest

from armybuilder.app.data.game_data import load_data
from armybuilder.app.exporting import export_list
from armybuilder.app.opening import open_list
from armybuilder.engine import evaluate
from armybuilder.outputs.html.phone import phone_page
from tests.lists import case_report
from tests.outside import shared_path


def checked(report):
    data = phone_page(report)
    page = lxml.html.fromstring(data)
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert set(page.xpath("//@href | //@src")) <= {"data:,", *(f"#{each}" for each in ids)}
    assert not re.search(rb"url\(|@import|https?://", data)
    assert len(page.find_class("unit")) == sum(unit.takes_the_field for unit in report.units)
    assert len(data) < 400_000
    return " ".join(page.body.text_content().split())


def test_3000_points_are_one_small_file_whose_every_link_leads_within_it():
    text = checked(case_report("army-3000-mining-clans"))
    for wanted in ("Legal", "Militia Leman Russ Tank #2", "4× Heavy bolter (Sponson)", "not seen"):
        assert wanted in text


def test_a_legion_gets_the_same():
    data = load_data(shared_path("catalogues/hh3-2025-11.zip"))
    text = checked(open_list(shared_path("rosters/hh3/dark-angels-2998.rosz"), data).report)
    for wanted in ("2× Lascannon array (Sponson)", "Reactions left", "Vengeance of the First"):
        assert wanted in text


def test_an_illegal_list_says_why():
    report = case_report("bad-two-voxes")
    text = checked(report)
    assert "This list is illegal" in text
    assert report.problems[0].message.partition(": ")[2] in text


@pytest.mark.parametrize("name", ["", "\ud800\x00"])
def test_an_empty_list_with_no_usable_name_has_a_page(name):
    report = case_report("void-raiders")
    empty = replace(report.roster, name=name, forces=())
    assert b"Illegal" in phone_page(evaluate(empty, report.catalogue))


def test_the_ending_html_exports_it(tmp_path):
    report = case_report("void-raiders")
    export_list(report, tmp_path / "army.html")
    assert (tmp_path / "army.html").read_bytes() == phone_page(report)
