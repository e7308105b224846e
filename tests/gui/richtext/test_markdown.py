import pytest
from PySide6.QtGui import QTextDocument

from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.info import Rule, RuleRef
from armybuilder.engine import rule_view
from armybuilder.gui.richtext.page import page_of
from armybuilder.present.richtext.explanations import explanation
from armybuilder.present.richtext.links import Link, Target
from armybuilder.present.richtext.markdown import markdown_html, summary_html

STEADY = Rule("steady", "Steady (X)", "Adds {X} to Nerve.", "Adds {X}.")
NERVE = Rule("a/b:nerve", "Nerve", "Tested when <b>shot</b>. See Steady.")
GLOSSARY = Glossary([STEADY, NERVE], [])


def links(html):
    return [hotspot.link for hotspot in page_of(html, 400).hotspots]


def test_emphasis_and_lists_are_kept():
    html = markdown_html("**One** and *two*:\n\n- three\n- four")
    assert "<b>One</b>" in html and "<i>two</i>" in html
    assert "<ul><li>three</li><li>four</li></ul>" in html


def test_numbered_steps_keep_their_numbers():
    document = QTextDocument()
    document.setHtml(markdown_html("3. Roll\n4. Move"))
    assert document.lastBlock().textList().itemText(document.lastBlock()) == "4."


@pytest.mark.parametrize(
    "text",
    [
        "<h1>Big</h1> <img src='picture.png'>",
        "![picture](picture.png)",
        "[a page](page.html) and <page.html>",
        '<a href="rule:x/steady/">mine</a> &amp; more',
    ],
)
def test_markup_pictures_and_links_stay_text(text):
    html = markdown_html(text, GLOSSARY)
    assert page_of(html, 400).text == text
    assert not links(html)


def test_each_other_rule_is_linked_once_with_its_value():
    html = markdown_html("Steady (2) helps Nerve; Steady (2) again.", GLOSSARY, NERVE.id)
    (link,) = links(html)
    assert link == Link(Target.RULE, "Steady (2)", "steady", "2")
    assert "Adds 2 to Nerve." in explanation(link, GLOSSARY)


def test_a_link_survives_any_name_and_a_foreign_address_is_no_link():
    link = Link(Target.RULE, 'Blast (3") <x> 50%', NERVE.id, "é/ж")
    assert links(link.around("here")) == [link]
    assert Link.parse("file:a/b/c") is None


def test_an_explanation_shows_markup_as_text():
    (link,) = links(markdown_html("Nerve", GLOSSARY))
    assert "<b>shot</b>" in page_of(explanation(link, GLOSSARY), 400).text


def test_a_rule_without_a_summary_gives_its_first_sentence():
    assert page_of(summary_html(rule_view(RuleRef(NERVE))), 400).text == "Tested when <b>shot</b>."
