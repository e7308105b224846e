"""A rule's Markdown as paragraphs, with the rules that it names linked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.fonts import Face
from armybuilder.outputs.pdf.typeset.marks import Style
from armybuilder.outputs.pdf.typeset.text import Span
from armybuilder.present.rules import RuleBook

_PARSER = MarkdownIt("zero").enable(["emphasis", "list", "newline", "escape", "heading", "table"])
_FACES = {"strong": Face.BOLD, "em": Face.ITALIC}


@dataclass(slots=True)
class Passage:
    spans: list[Span]
    depth: int = 0  # Of the lists that it is in.
    bullet: str = ""


def passages(look: Look, text: str, book: RuleBook, own_key: str = "") -> list[Passage]:
    found: list[Passage] = []
    depth, bullet, same_row, face = 0, "", False, Face.REGULAR
    for token in _PARSER.parse(text):
        match token.type:
            case "list_item_open":
                depth, bullet = depth + 1, f"{token.info}." if token.info else "•"
            case "list_item_close":
                depth -= 1
            case "heading_open" | "thead_open":
                face = Face.BOLD
            case "heading_close" | "thead_close":
                face = Face.REGULAR
            case "td_close" | "th_close" | "tr_close":
                same_row = token.type != "tr_close"
            case "inline":
                spans = list(_spans(look, token.children or (), face, book, own_key))
                if same_row:
                    found[-1].spans += [look.quiet(" | "), *spans]
                else:
                    found.append(Passage(spans, depth, bullet))
                bullet = ""
    return found


def _spans(
    look: Look, tokens: Sequence[Token], face: Face, book: RuleBook, own_key: str
) -> Iterator[Span]:
    faces = [face]
    for token in tokens:
        if token.nesting > 0:
            faces.append(_FACES[token.tag])
        elif token.nesting < 0:
            faces.pop()
        else:
            text = "\n" if token.type.endswith("break") else token.content
            style = Style(look.size, faces[-1], look.ink)
            reached = 0
            for start, end, key in book.links_in(text):
                if key != own_key:
                    yield Span(text[reached:start], style)
                    yield Span(text[start:end], style._replace(colour=look.accent), key)
                    reached = end
            yield Span(text[reached:], style)
