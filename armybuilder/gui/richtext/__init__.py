"""Rules and profiles as rich text, with links that explain themselves."""

from armybuilder.gui.richtext.explanations import explanation, linked_rule
from armybuilder.gui.richtext.layer import TextLayer
from armybuilder.gui.richtext.links import Link, Target
from armybuilder.gui.richtext.markdown import markdown_html, summary_html
from armybuilder.gui.richtext.page import Page, page_of

__all__ = [
    "Link",
    "Page",
    "Target",
    "TextLayer",
    "explanation",
    "linked_rule",
    "markdown_html",
    "page_of",
    "summary_html",
]
