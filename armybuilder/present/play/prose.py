"""A rule's Markdown as paragraphs and tables, with the rules that it names linked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.token import Token

from armybuilder.present.play.runs import Run, Runs, Tone, joined

_PARSER = MarkdownIt("zero").enable(["emphasis", "list", "newline", "escape", "heading", "table"])
_LONGEST_CELL = 40
_TONES = {"strong": Tone.STRONG, "em": Tone.ITALIC}

Links: TypeAlias = Callable[[str], Iterable[tuple[int, int, str]]]  # Start, end and key.


class Passage(NamedTuple):
    runs: Runs
    depth: int = 0  # Of the lists that it is in.
    bullet: str = ""


class Grid(NamedTuple):
    rows: tuple[tuple[Runs, ...], ...]  # The first holds the headings.

    @property
    def is_wordy(self) -> bool:
        """Its rows end in sentences rather than figures."""
        last = (sum(len(run.text) for run in cells[-1]) for cells in self.rows[1:])
        return len(self.rows[0]) > 1 and max(last, default=0) > _LONGEST_CELL


Block: TypeAlias = Passage | Grid


def blocks(markdown: str, links: Links) -> tuple[Block, ...]:
    found: list[Block] = []
    rows: list[list[Runs]] = []
    depth, bullet, tone = 0, "", Tone.PLAIN
    for token in _tokens(markdown):
        match token.type:
            case "list_item_open":
                depth, bullet = depth + 1, f"{token.info}." if token.info else "•"
            case "list_item_close":
                depth -= 1
            case "heading_open" | "heading_close":
                tone = Tone.STRONG if token.nesting > 0 else Tone.PLAIN
            case "tr_open":
                rows.append([])
            case "table_close":
                found.append(Grid(tuple(map(tuple, rows))))
                rows = []
            case "inline":
                runs = tuple(run for run in _runs(token.children or (), tone, links) if run.text)
                if rows:
                    rows[-1].append(runs)
                else:
                    found.append(Passage(runs, depth, bullet))
                bullet = ""
    return tuple(found)


def in_one_line(markdown: str, links: Links) -> Runs:
    return joined((b.runs for b in blocks(markdown, links) if isinstance(b, Passage)), " ")


@lru_cache(maxsize=1024)
def _tokens(markdown: str) -> list[Token]:
    return _PARSER.parse(markdown)


def _runs(tokens: Sequence[Token], tone: Tone, links: Links) -> Iterator[Run]:
    tones = [tone]
    for token in tokens:
        if token.nesting > 0:
            tones.append(_TONES[token.tag])
        elif token.nesting < 0:
            tones.pop()
        else:
            text, reached = " " if token.type.endswith("break") else token.content, 0
            for start, end, key in links(text):
                yield Run(text[reached:start], tones[-1])
                yield Run(text[start:end], tones[-1], key)
                reached = end
            yield Run(text[reached:], tones[-1])
