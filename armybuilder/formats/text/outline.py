"""Text as a tree of lines, however it was indented, bulleted or wrapped. Needs no data."""

import re
from dataclasses import dataclass, field

from armybuilder.files import limits
from armybuilder.files.errors import InputError, nearest
from armybuilder.files.reading import too_large
from armybuilder.formats.text.phrases import BULLETS, fold

NAME, LIMIT, FACTION, NOTE, PRIME = "name", "limit", "faction", "note", "prime"
HEADER_KEYS = (NAME, LIMIT, "allegiance", "provenance", "mode", FACTION)

_LONGEST_QUOTE = 80
_MOST_TITLE_LINES = 4
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
_FENCE = re.compile(r"(?m)^[ \t]*+(?:```|~~~)(?:[\w-]*+[ \t]*+$)?")
_BULLET = re.compile(rf"(?:[{re.escape(BULLETS)}]|\d{{1,3}}[.)]|#{{1,4}})[ \t]++|[•◦▪‣●○]")
_RULE = re.compile(rf"[{re.escape(BULLETS)}=_~ ]*+")
_LIMIT = re.compile(
    r"(?:(?:army|game|max\w*) )?(?:limit|size|max|(?:points?|pts)(?: limit| level)?)"
    r" ?[-–—:= ] ?(\d.*)|(\d[\d,. ]*+(?:pts?|points?))(?: limit| list| army| game)?",
    re.I,
)
_VERDICT = re.compile(r"(?:Not legal|Not checked): ", re.I)
_FIELD = re.compile(r"([^\W\d][^:\"“]{0,60}+):(.*)", re.S)


@dataclass(eq=False)
class Line:
    number: int
    text: str
    depth: tuple[int, bool] = (0, False)  # A bullet sets a line in from one without.
    children: list["Line"] = field(default_factory=list)

    def __post_init__(self) -> None:
        # Of a line such as "Limit: 3000"; otherwise empty.
        found = _FIELD.fullmatch(self.text)
        self.key, self.value = (fold(found[1]), found[2].strip()) if found else ("", "")
        if limit := _LIMIT.fullmatch(self.text):
            self.key, self.value = LIMIT, limit[1] or limit[2]

    @property
    def quoted(self) -> str:
        cut = len(self.text) > _LONGEST_QUOTE
        return f'"{self.text[:_LONGEST_QUOTE]}{"…" * cut}"'

    def fault(self, cause: str) -> InputError:
        return InputError(cause, place=f"line {self.number}")


def outline(text: str) -> tuple[list[Line], list[Line]]:
    """The title above the header, if there is one, and the top level of the rest."""
    if len(text) > limits.MAX_TEXT_LIST_BYTES:
        raise too_large(limits.MAX_TEXT_LIST_BYTES)
    lines = _lines(text)
    if not lines:
        raise InputError("the list is empty")
    start = _header_start(lines)
    top: list[Line] = []
    above: list[Line] = []
    for line in lines[start:]:
        while above and above[-1].depth >= line.depth:
            above.pop()
        (above[-1].children if above else top).append(line)
        # Nothing lies under a header line, so a header need not line up with what follows it.
        if above or not (line.value or line.key in (*HEADER_KEYS, NOTE)):
            above.append(line)
        if len(above) > limits.MAX_NESTING // 4:
            raise line.fault("this is indented too many levels deep")
    return lines[:start], top


def split_off(lines: list[Line], key: str) -> tuple[list[Line], list[Line]]:
    """The lines with this key, and the others."""
    keyed = [line for line in lines if line.key == key]
    for line in keyed:
        if line.children:
            raise line.children[0].fault(f"nothing belongs under a {key.capitalize()} line")
    return keyed, [line for line in lines if line.key != key]


def note_in(lines: list[Line]) -> tuple[str, list[Line]]:
    notes, others = split_off(lines, NOTE)
    return "\n".join(line.value for line in notes), others


def only(lines: list[Line], key: str) -> tuple[Line | None, list[Line]]:
    keyed, others = split_off(lines, key)
    if len(keyed) > 1:
        raise keyed[1].fault(f"{key.capitalize()} was already given on line {keyed[0].number}")
    return (keyed[0] if keyed else None), others


def _lines(text: str) -> list[Line]:
    text = _SPACES.sub(" ", _INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n")))
    if _FENCE.search(text):
        text = _FENCE.sub("", text.rstrip().removesuffix("```"))
    rows = [(number, row.rstrip()) for number, row in enumerate(text.split("\n"), 1) if row.strip()]
    if len(rows) > limits.MAX_TEXT_LINES:
        raise InputError(f"it has more than {limits.MAX_TEXT_LINES:,} lines")
    if all(row.startswith(">") for _, row in rows):
        rows = [(number, row[1:]) for number, row in rows]
    rows = [(number, row) for number, row in rows if not _VERDICT.match(row)]
    return [_line(number, row) for number, row in rows if not _RULE.fullmatch(row)]


def _line(number: int, row: str) -> Line:
    text = row.lstrip()
    indent = len(row[: len(row) - len(text)].expandtabs())
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    if text.startswith("**"):
        text = text.replace("**", "", 2).strip()
    line = Line(number, text, (indent, bool(bullet) and not row.lstrip().startswith("#")))
    if len(text) > limits.MAX_LINE_LENGTH and line.key not in (NOTE, NAME):
        raise line.fault(f"the line is longer than {limits.MAX_LINE_LENGTH:,} characters")
    return line


def _header_start(lines: list[Line]) -> int:
    """A misspelt header line starts the header too, so that it gets its error."""
    for index, line in enumerate(lines[: _MOST_TITLE_LINES + 1]):
        if line.key in HEADER_KEYS or (line.value and _is_slip(line.key)):
            # An ally's Faction line is no header, and nor is anything below a detachment.
            return 0 if line.key == FACTION and line.depth > lines[0].depth else index
        if line.depth > lines[0].depth:
            break
    return 0


def _is_slip(key: str) -> bool:
    return key == NOTE or (" " not in key and nearest(key, HEADER_KEYS) is not None)
