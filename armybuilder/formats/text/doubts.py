"""What reading has to tell: lines that it could not settle, passed over, or took a view on."""

import re
from dataclasses import dataclass, field

from armybuilder.catalogue.english import listed
from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.formats.text.lines import Line, quoted, rows_of

# Past these it is not a list, and finding candidates for every line would be slow.
_MOST_UNREAD_LINES = 150
_MOST_UNREAD_LETTERS = 12_000
_MOST_NAMED = 3
_NO_LIST = "too little of it is units and options for it to be an army list"


@dataclass(frozen=True)
class Doubt:
    line: int
    words: str  # The part of the line that a candidate takes the place of; empty to add a line.
    reason: str
    candidates: tuple[str, ...] = ()

    def __str__(self) -> str:
        ways = [f'"{candidate}"' for candidate in self.candidates]
        if len(ways) > _MOST_NAMED + 1:
            ways[_MOST_NAMED:] = [f"one of {len(ways) - _MOST_NAMED} more"]
        return f"{self.reason}; did you mean {listed(ways)}?" if ways else self.reason

    def answered(self, text: str, candidate: str) -> str:
        """The text with the candidate in place of the doubtful words; an empty one removes them."""
        rows = rows_of(text)
        row = rows[self.line - 1]
        pattern = r"[\W_]*?".join(map(re.escape, re.findall(r"[^\W_]+|\S", self.words)))
        places = list(re.finditer(rf"(?<![^\W_]){pattern}(?![^\W_])", row)) if pattern else []
        if not self.words:
            rows.insert(self.line, candidate)
        elif not places:
            rows[self.line - 1] = row[: len(row) - len(row.lstrip())] + candidate
        else:
            before, after = row[: places[-1].start()], row[places[-1].end() :]
            if not candidate:
                before = re.sub(r"(?:(?:[,;:+&]| and| with| w/) *+)?(?:\d++ ?x? )?$", "", before)
                after = after if re.search(r"[^\W\d_]{2}", before) else ""
            rows[self.line - 1] = before + candidate + after
        return "\n".join(rows)


@dataclass
class Remarks:
    doubts: list[Doubt] = field(default_factory=list)
    passed_over: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    lacks_data: bool = False
    _unread: dict[int, int] = field(default_factory=dict)  # The length of each such line.

    def doubt(self, line: Line, words: str, reason: str, candidates: tuple[str, ...] = ()) -> None:
        """`reason` follows the words."""
        self.doubts.append(Doubt(line.number, words, f"{quoted(words)} {reason}", candidates))
        self.count_unread(line)

    def pass_over(self, line: Line) -> None:
        self.passed_over.append(line)
        self.count_unread(line)

    def read_as(self, words: str, meaning: str) -> None:
        self.notes.append(f"{quoted(words)} was read as {meaning}.")

    def note(self, line: Line, sentence: str) -> None:
        self.notes.append(f"Line {line.number}: {sentence}.")

    def add(self, other: "Remarks") -> None:
        self.doubts += other.doubts
        self.notes += other.notes
        self._unread |= other._unread
        self._refuse_prose()

    def count_unread(self, line: Line) -> None:
        self._unread[line.number] = min(len(line.text), limits.MAX_LINE_LENGTH)
        self._refuse_prose()

    def _refuse_prose(self) -> None:
        lines = max(len(self._unread), len(self.doubts))
        if lines > _MOST_UNREAD_LINES or sum(self._unread.values()) > _MOST_UNREAD_LETTERS:
            raise InputError(_NO_LIST)


def refuse_prose(sentences: list[Line], lines: list[Line]) -> None:
    """Needs no data, so that no faction is opened for a text that is plainly no list."""
    letters = sum(len(line.text) for line in sentences)
    is_long = len(sentences) > _MOST_UNREAD_LINES or letters > _MOST_UNREAD_LETTERS
    if is_long and 2 * letters > sum(len(line.text) for line in lines):
        raise InputError(_NO_LIST)
