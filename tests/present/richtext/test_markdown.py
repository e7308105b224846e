import pytest

from armybuilder.engine import RuleView
from armybuilder.present.richtext.markdown import markdown_html, summary_html, with_rule_links
from tests.lists import bundled
from tests.present.reading import links, table_rows, words


@pytest.mark.parametrize("start", ["A", "*A*"])
def test_only_the_first_mention_of_another_rule_is_a_link(start):
    rest = " model with Bulky (2) and Outflank < Bulky (3)."
    html = markdown_html(start + rest, bundled().glossary, "outflank")
    assert words(html) == f"A{rest}"
    assert [(link.id, link.value) for link in links(html)] == [("bulky-x", "2")]
    assert [link.id for link in links(with_rule_links(rest, bundled().glossary))] == [
        "bulky-x",
        "outflank",
    ]


def test_lists_keep_their_numbers_and_tables_their_rows():
    html = markdown_html("3. Roll\n4. Move\n\n| D6 | Result |\n|---|---|\n| 1 | Miss |")
    assert html.startswith('<ol start="3"><li>Roll</li><li>Move</li></ol><table')
    assert table_rows(html) == ["D6 Result", "1 Miss"]
    assert markdown_html("1. Roll").startswith('<ol start="1">')


@pytest.mark.parametrize(
    ("summary", "text", "line"),
    [
        ("It is *very* big.", "Other words.", "It is very big."),
        ("", "It is big. It is slow. It is old.", "It is big."),
        ("", "word " * 40, "word " * 31 + "word…"),
        ("word " * 40, "", "word " * 39 + "word"),
    ],
)
def test_a_rule_in_one_line(summary, text, line):
    assert words(summary_html(RuleView("", "", "", "", "", summary, text, ""))) == line


def test_a_line_break_and_emphasis_are_kept():
    assert markdown_html("One\n**two**") == '<p class="prose">One<br><b>two</b></p>'
