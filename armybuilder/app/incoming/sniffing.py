"""Tells what kind of list a file holds, whatever its ending and whatever stands around it."""

import re
from enum import Enum, auto
from typing import NamedTuple

from armybuilder.files.archives import is_zip
from armybuilder.files.reading import decode_text

_FENCE = r"\s*+(?:```[\w-]*+\s*+)?"
_JSON = re.compile(_FENCE + r"(?:(?://.*+\s++)*+\{|\[\s*+(?:[\[\]{\"]|\d[\d,.\s]*+\]?\s*+\Z))")
_XML = re.compile(_FENCE + r"<(?:[?!]|[\w:]++\s++[\w:]++=|(?:roster|html)\b)")
_BODY = r"\{\s*+[\"“]|<\?xml|<roster\b"
_ABOVE_BODY = re.compile(rf"(?:\s*+(?!{_BODY}).{{1,200}}+\n){{0,5}}+\s*+(?={_BODY})")
_CLOSING_FENCE = re.compile(r"```(?<=[>}\s]```)[^`<>{}]*+\Z")
_LONGEST_POSTSCRIPT = 1000


class Kind(Enum):
    TEXT = auto()
    JSON = auto()
    XML = auto()  # Zipped or not.


class Sniffed(NamedTuple):
    kind: Kind
    contents: bytes
    notes: tuple[str, ...] = ()


def sniff(contents: bytes) -> Sniffed:
    if is_zip(contents):
        return Sniffed(Kind.XML, contents)
    if contents.startswith(b"%PDF-"):
        from armybuilder.formats.attached import list_in

        return Sniffed(Kind.TEXT, list_in(contents))
    text = decode_text(contents)
    body, remarks = _unwrapped(text)
    kind = Kind.XML if _XML.match(body) else Kind.JSON if _JSON.match(body) else Kind.TEXT
    if not remarks:
        return Sniffed(kind, contents)
    notes = (f'The words "{remark[:80]}" stand outside the list.' for remark in remarks)
    return Sniffed(kind, body.encode(errors="replace"), tuple(notes))


def _unwrapped(text: str) -> tuple[str, list[str]]:
    """JSON or XML on its own line numbers, and the title or chat message that was around it."""
    above = _ABOVE_BODY.match(text)
    if not above:
        return text, []
    end = len(text)
    if "```" in above[0]:
        fence = _CLOSING_FENCE.search(text, max(above.end(), end - _LONGEST_POSTSCRIPT))
        end = fence.start() if fence else end
    around = (re.sub(r"```[\w-]*+", "", part) for part in (above[0], text[end:]))
    remarks = [" ".join(part.split()) for part in around if part.strip()]
    return "\n" * above[0].count("\n") + text[above.end() : end], remarks
