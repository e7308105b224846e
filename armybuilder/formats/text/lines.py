"""Text as lines, without whatever chat, mail, forums and word processors put around them."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.files.reading import too_large
from armybuilder.formats.text.cells import with_bars
from armybuilder.formats.text.names import fold

NAME, NOTE = "name", "note"

_BREAK = re.compile("\r\n|[\r\n\u2028\u2029\x0b\x0c\x85]")
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]|&nbsp;")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]|\x1b\\[[\\d;]*+m")
_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}"
_STAMP = rf"(?:{_DATE},? )?{_TIME}(?:,? {_DATE})?"
_SPEAKER = re.compile(
    rf"(?:\[{_STAMP}\] ?|{_STAMP}(?: -)? )(?:[^:<]{{1,40}}:|<[^>]{{1,40}}>)(?: |$)"
    r"|<[@+]?[\w .-]{1,30}> |(?!name|not)\w[\w .'-]{0,30}: (?=(?:name|limit|allegiance): )",
    re.I,
)
_NAMED = re.compile(r"[\w .'-]{1,30}: ")
_QUOTING = re.compile(r" ?(?:> ?)++")
_ENVELOPE = re.compile(
    r"(?:from|to|cc|date|sent|subject|re|fwd?): |.{0,200}(?: wrote| said):$"
    r"|(?:https?://|www\.)\S++$"
    r"|(?:created|exported|generated|sent) (?:with|by|using|from) "
    r"|.{0,80}\b\d\d?:\d\d(?: ?[ap]m)?\]?$",
    re.I,
)
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)(?:[\w-]*+$)?")
_TAG = r"\[/?(?:[biu*]|code|list|li|ul|ol|quote|spoiler|size|colou?r|font|center)(?:[= ][^\]]*+)?\]"
_MARKUP = re.compile(rf"{_TAG}|</?(?:[biup]|br|strong|em|li|ul) ?/?>|\*\*|__|\|\||`|\\$", re.I)
_STRUCK = re.compile(r"~~(?=\w)[^~]++(?<! )~~|\[s\][^\[]++\[/s\]", re.I)
_OWN_NAME = re.compile(r' ".*"')
_EMPHASIS = re.compile(r"(?<![\w*\\])([*_])(?=\w)([^*_]*[^*_ \\])\1(?!\w)")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_NUMBERING = r"(?:\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]|\d\d?(?:\.\d\d?)++\.?|#\d\d?|\d -|o)[ \t]++"
_MARK = re.compile(rf"(?:[^\w\"“(\[]|_)*+(?:{_NUMBERING}|\d\d?[.)](?=[A-Z]))?[^\w\"“(\[]*+")
_MORE = re.compile(r"\+\d\d? (?!x |pts?\b|points?\b)[a-z]", re.I)
_HEADING = re.compile(r"#{1,4} (?!\+\+)")
_VERBATIM = re.compile(rf"({NAME}|{NOTE}):", re.I)
_FIELD = re.compile(r"([^\W\d][^:\"“]{0,60}+):(.*)", re.S)
_LONGEST_QUOTE = 80
# Notes aside. The largest list that may be made stays within both, in any layout.
_MOST_LETTERS = 100 * limits.MAX_SELECTIONS
_MOST_ITEMS = 3 * limits.MAX_SELECTIONS
_ITEM_END = re.compile(r"[,;:(]| (?:and|with|w/|plus|[-–—&+|/=@]) ")


class Kind(Enum):
    """What the layout itself says that a line is."""

    PLAIN = auto()
    ASIDE = auto()  # Never part of a list, as a mail's header.
    FORCE = auto()
    ROLE = auto()


@dataclass(eq=False)
class Line:
    number: int
    text: str
    indent: int = 0
    mark: str = ""  # Its bullet or number.
    after_blank: bool = False
    kind: Kind = Kind.PLAIN
    following: "Line | None" = field(default=None, repr=False)
    width: int = 0  # As it stood in the text, to tell where a mail program wrapped it.
    struck: str = ""  # Words of it that are struck out, with their marks.

    def __post_init__(self) -> None:
        # Of a line such as "Limit: 3000"; otherwise empty.
        found = _FIELD.fullmatch(self.text)
        self.key, self.value = (fold(found[1]), found[2].strip()) if found else ("", "")
        bullets = self.mark.rstrip(".)").count(".") + 1 if self.mark[:1].isalnum() else 0
        bullets = bullets or len(self.mark.replace(" ", "").replace("\ufe0f", ""))
        # A bullet sets a line in from one without, and a second bullet sets it in further.
        self.depth = (self.indent, 0 if self.mark.startswith("#") else bullets)

    def is_under(self, other: "Line") -> bool:
        return self.depth > other.depth

    def fault(self, cause: str) -> InputError:
        return InputError(cause, place=f"line {self.number}")


def quoted(text: str) -> str:
    return f'"{text[:_LONGEST_QUOTE]}{"…" * (len(text) > _LONGEST_QUOTE)}"'


def rows_of(text: str) -> list[str]:
    return _BREAK.split(text)


def lines_of(text: str) -> list[Line]:
    if len(text) > limits.MAX_TEXT_LIST_BYTES:
        raise too_large(limits.MAX_TEXT_LIST_BYTES)
    text = _SPACES.sub(" ", _INVISIBLE.sub("", text)).rstrip()
    if "```" in text[:-3] and any(map(_FENCE.match, rows_of(text))):
        text = text.removesuffix("```")
    rows = [(number, row.rstrip()) for number, row in enumerate(rows_of(text), 1) if row.strip()]
    if len(rows) > limits.MAX_TEXT_LINES:
        raise InputError(f"it has more than {limits.MAX_TEXT_LINES:,} lines")
    said = [row for _, row in rows if not _VERBATIM.match(row.lstrip())]
    if sum(map(len, said)) > _MOST_LETTERS or len(_ITEM_END.findall("".join(said))) > _MOST_ITEMS:
        raise InputError("it is too long to be an army list")
    speaker = _speaker_of_all([row for _, row in rows])
    lines = list(filter(None, (_line(number, row.removeprefix(speaker)) for number, row in rows)))
    # Some programs put a blank line after every line.
    gaps = [below.number - above.number for above, below in pairwise(lines)]
    usual = 2 if len(gaps) > 3 and min(gaps) > 1 else 1
    for line, gap in zip(lines[1:], gaps, strict=True):
        line.after_blank = gap > usual
    if not lines:
        raise InputError("the list is empty")
    return lines


def _speaker_of_all(rows: list[str]) -> str:
    """The name that a chat log has put before nearly every line."""
    names = Counter(found[0] for row in rows if (found := _NAMED.match(row)))
    name, times = names.most_common(1)[0] if names else ("", 0)
    return name if times > max(2, 0.8 * len(rows)) else ""


def _line(number: int, row: str) -> Line | None:
    for prefix in (_QUOTING, _SPEAKER, _QUOTING, _FENCE):
        row = row[found.end() :] if (found := prefix.match(row)) else row
    indent = len(row[: len(row) - len(row.lstrip())].expandtabs())
    mark, text = _marked(row.strip())
    if "*" in mark or not _VERBATIM.match(text) or text.partition(":")[2].startswith(("*", "_")):
        text = row.strip()[: limits.MAX_LINE_LENGTH * 2].replace("[*]", "* ")
        # A player's own name for a unit stays as it is.
        own = found[0] if (found := _OWN_NAME.search(text)) else ""
        mark, text = _marked(_unformatted(text.replace(own, "\0", bool(own))).strip())
        text = text.replace("\0", _ESCAPE.sub(r"\1", own) if mark else own)
        text = with_bars(text).rstrip(" |=#~")
    else:
        text = (_ESCAPE.sub(r"\1", text) if mark else text).removesuffix("<br>")
    if not text:
        return None
    line = Line(number, text, indent, mark, width=indent + len(f"{mark} {text}".strip()))
    if line.key not in (NAME, NOTE) and _ENVELOPE.match(text):
        line.kind = Kind.ASIDE
    elif line.key not in (NAME, NOTE) and (found := _STRUCK.search(_OWN_NAME.sub("", row))):
        line.struck = found[0]
    return line


def _unformatted(text: str) -> str:
    """What Markdown has escaped is the writer's own, and is kept."""
    parts = _ESCAPE.split(text)
    parts[::2] = (_EMPHASIS.sub(r"\2", _MARKUP.sub("", part)) for part in parts[::2])
    return "".join(parts)


def _marked(text: str) -> tuple[str, str]:
    found = _HEADING.match(text) or _MARK.match(text)
    assert found
    # In "+10 men" the sign is no bullet.
    end = found.end() - bool(found.end() and _MORE.match(text, found.end() - 1))
    return text[:end].strip(), text[end:]
