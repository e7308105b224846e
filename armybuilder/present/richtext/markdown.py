"""Rule Markdown as Qt rich text: no raw HTML, no images and no links but to other rules."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING

from armybuilder.catalogue.glossary import Glossary
from armybuilder.engine import RuleView, rule_view
from armybuilder.present.richtext.links import Link

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n")
_LONGEST_SUMMARY = 160
_MARKUP = frozenset("*_\\\r\n\0")
_INLINE_TAGS = {
    "strong_open": "<b>",
    "strong_close": "</b>",
    "em_open": "<i>",
    "em_close": "</i>",
    # Community texts are plain, and mean their line breaks.
    "softbreak": "<br>",
    "hardbreak": "<br>",
}


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["list", "emphasis", "newline", "escape", "table"])


@lru_cache(maxsize=1024)
def markdown_html(text: str, glossary: Glossary | None = None, own_id: str = "") -> str:
    """The first mention of each rule other than `own_id` becomes a link."""
    linked = {own_id}
    # Most are one plain paragraph, and so the first sheet need not wait for the parser to load.
    if text[:1].isalpha() and _MARKUP.isdisjoint(text):
        return f'<p class="prose">{_with_links(text.rstrip(), glossary, linked)}</p>'
    parts = []
    for token in _parser().parse(text):
        if token.type == "inline":
            parts.append(_inline(token.children or (), glossary, linked))
        elif token.type == "table_open":
            parts.append('<table class="grid" cellspacing="0" cellpadding="4">')
        elif token.type == "ordered_list_open":
            parts.append(f'<ol start="{int(token.attrs.get("start", 1))}">')
        elif token.type == "paragraph_open" and not token.hidden:
            parts.append('<p class="prose">')
        elif not token.hidden:
            parts.append(f"<{'/' if token.nesting < 0 else ''}{token.tag}>")
    return "".join(parts)


@lru_cache(maxsize=1024)
def summary_html(rule: RuleView, glossary: Glossary | None = None) -> str:
    """One line: the summary, or the start of the text where the data has none."""
    line = rule.summary or _SENTENCE_END.split(rule.text.strip(), maxsplit=1)[0]
    if not rule.summary and len(line) > _LONGEST_SUMMARY:
        line = line[:_LONGEST_SUMMARY].rsplit(" ", 1)[0] + "…"
    if _MARKUP.isdisjoint(line):
        return _with_links(line, glossary, {rule.id})
    tokens = _parser().parseInline(line)
    return _inline(tokens[0].children or (), glossary, {rule.id})


def with_rule_links(text: str, glossary: Glossary | None) -> str:
    """Plain text, with a link on each rule that it names."""
    return _with_links(text, glossary, set())


def _inline(tokens: Iterable["Token"], glossary: Glossary | None, linked: set[str]) -> str:
    return "".join(
        _INLINE_TAGS.get(token.type) or _with_links(token.content, glossary, linked)
        for token in tokens
    )


def _with_links(text: str, glossary: Glossary | None, linked: set[str]) -> str:
    parts, reached = [], 0
    for mention in glossary.mentions(text) if glossary else ():
        if mention.ref.rule.id not in linked:
            linked.add(mention.ref.rule.id)
            link = Link.to_rule(rule_view(mention.ref))
            parts.append(escape(text[reached : mention.start]))
            parts.append(link.around(text[mention.start : mention.end]))
            reached = mention.end
    return "".join([*parts, escape(text[reached:])])
