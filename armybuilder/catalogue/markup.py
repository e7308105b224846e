"""Turns the community's rule text into plain Markdown."""

import re
from collections.abc import Iterable

_SUMMARY = "Summary"
_LONGEST_SUMMARY = 200
# Left uncompiled, since a start on our datasheets needs none of them.
_LINE_BREAK_TAG = r"(?i)<br\s*/?>"
_BULLET = r"^[•■▪●]\s*"
_LIST_ITEM = r"[-*+] |\d{1,3}[.)] "
# Rule text is never a picture, a link or HTML.
_ACTIVE = r"\\|<(?=[A-Za-z/!?])|(?<=\])[(:]"
_SENTENCE_END = r"[.!?](?=\s)"
_QUOTED = r'^["“] ?(.+)["”]$'
_BLURB = r'[*\s]*["“]([^\n]+?)["”][*.\s]*?\n\n(?=\S)'


def plain_markdown(written: str) -> str:
    """Each written line becomes a paragraph, but for those of a list or a table."""
    text = written.replace("^^", "").replace("\xa0", " ")
    parts: list[str] = []
    previous = ""
    for raw in text.splitlines():
        line = re.sub(_BULLET, "- ", re.sub(_LINE_BREAK_TAG, " ", raw).strip())
        block = "table" if line.startswith("|") else "list" if re.match(_LIST_ITEM, line) else ""
        if line:
            parts.append("\n" if block and block == previous else "\n\n")
            parts.append(re.sub(_ACTIVE, _escaped, line))
        previous = block
    return "".join(parts[1:])


def prose_markdown(columns: Iterable[tuple[str, str]]) -> str:
    """The text of a profile whose columns are prose, under their headings if there are several."""
    filled = [(heading.rstrip(": "), text) for heading, text in columns if text.strip(" -")]
    body = [pair for pair in filled if pair[0] != _SUMMARY] or filled
    if len(body) == 1:
        return plain_markdown(body[0][1])
    return plain_markdown("\n".join(f"**{heading}:** {text.strip()}" for heading, text in body))


def without_blurb(markdown: str) -> tuple[str, str]:
    """A rule's text, and the line in quotation marks that it may open with."""
    found = re.match(_BLURB, markdown)
    return (markdown[found.end() :], found[1].strip()) if found else (markdown, "")


def summary_of(markdown: str, columns: Iterable[tuple[str, str]] = ()) -> str:
    """The data's own summary, or else as much of the text as fits, ending with a sentence."""
    own = next((text for heading, text in columns if heading == _SUMMARY and text.strip()), "")
    if own:
        return re.sub(_QUOTED, r"\1", " ".join(plain_markdown(own).split()))
    text = _in_one_line(markdown)
    if len(text) <= _LONGEST_SUMMARY:
        return text
    ends = [found.end() for found in re.finditer(_SENTENCE_END, text[: _LONGEST_SUMMARY + 1])]
    if ends and ends[-1] > _LONGEST_SUMMARY // 2:
        return text[: ends[-1]]
    return text[:_LONGEST_SUMMARY].rpartition(" ")[0].rstrip(",;:") + "…"


def is_excerpt(summary: str, markdown: str) -> bool:
    """Whether the summary would only repeat the start of the text beneath it."""
    return _in_one_line(markdown).startswith(summary.removesuffix("…"))


def _in_one_line(markdown: str) -> str:
    lines = (line.removeprefix("- ") for line in markdown.splitlines() if line[:1] != "|")
    return " ".join(" ".join(lines).replace("*", "").split())


def _escaped(found: re.Match[str]) -> str:
    return "\\" + found[0]
