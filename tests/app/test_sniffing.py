import pytest

from armybuilder.app.incoming.sniffing import Kind, sniff
from armybuilder.app.opening import open_text
from armybuilder.formats.army.writing import write_army
from tests.lists import case_report, case_text

XML = '<?xml version="1.0"?>\n<roster name="A"/>'


@pytest.mark.parametrize(
    ("wrapping", "outside"),
    [
        ("My list\n\n%s", ["My list"]),
        ("Here it is:\n```json\n%s\n```\nGood luck!\n", ["Here it is:", "Good luck!"]),
        ("```\n%s```", []),
    ],
)
def test_words_around_a_saved_list_are_reported_and_change_nothing(wrapping, outside):
    report = case_report("void-raiders")
    opened = open_text(wrapping % write_army(report).decode())
    assert opened.roster == report.roster
    assert [note.split('"')[1] for note in opened.notes] == outside


def test_a_roster_under_a_title_keeps_its_line_numbers():
    kind, contents, _ = sniff(f"Saturday\n\n{XML}".encode("utf-16"))
    assert (kind, contents) == (Kind.XML, f"\n\n{XML}".encode())


def test_a_text_list_is_left_as_it_is():
    contents = f"Saturday\n```\n{case_text('void-raiders')}```".encode()
    assert sniff(contents) == (Kind.TEXT, contents, ())
