"""What one line says: `3x Name (qualifier) (favoured) "Own name" [120 pts]`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from armybuilder.catalogue.numbers import Number, parse_number, show_number

FAVOURED = "(favoured)"
BULLETS = "-*+•◦▪▫‣⁃·●○■□–—>"

_PLAIN = str.maketrans("“”„″‘’‚′‐‑‒–—−", "\"\"\"\"''''------")
_FIGURE = r"-?\d[\d,.' ]{0,20}+"
_POINTS = r"(?:pts?|points?)\.?"
_REMARK = re.compile(rf"[\[(] ?({_FIGURE}){_POINTS} ?[\])]$|[-–—] (\d[\d,.]*+) ?{_POINTS}$", re.I)
_AMOUNT = re.compile(rf"({_FIGURE})(?:{_POINTS})?", re.I)
_THOUSANDS = re.compile(r"[,.' ](?=\d{3}(?!\d))")
_COUNT = re.compile(r"(\d[\d,]*+) ?(?:[x×] |×|x(?=[A-Z]))", re.I)
_BARE_COUNT = re.compile(r"(\d++) ")
_COUNT_AFTER = re.compile(r" [x×] ?(\d++)$", re.I)
_OPENING_QUOTE = re.compile(' ["“„]')
_LONGEST_COUNT = 12


class Phrase(NamedTuple):
    """One way to take a line. `name` and `qualifier` are folded."""

    amount: int
    name: str
    qualifier: str = ""
    custom_name: str = ""
    favoured: bool = False


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The same for every ordinary way of typing a name."""
    plain = unicodedata.normalize("NFKC", name.translate(_PLAIN)).casefold()
    return split_remark(" ".join(plain.split()))[0]


def remark(points: Number) -> str:
    return f"[{show_number(points)} pts]"


def split_remark(text: str) -> tuple[str, Number | None]:
    found = _REMARK.search(text, max(0, len(text) - 40))
    if not found:
        return text, None
    return text[: found.start()].rstrip(), parse_amount(found[1] or found[2])


def parse_amount(text: str) -> Number | None:
    """ "3000", "3,000 pts" or "3.000 points"."""
    found = _AMOUNT.fullmatch(text.strip())
    return parse_number(_THOUSANDS.sub("", found[1]).replace(",", ".")) if found else None


def phrases(text: str) -> Iterator[Phrase]:
    """Likeliest first. Names in the data may hold digits, quotes and brackets themselves."""
    for count, counted in _counts(split_remark(text)[0]):
        for named, custom_name in _custom_names(counted):
            name = fold(named)
            favoured = name.endswith(FAVOURED)
            name = name.removesuffix(FAVOURED).rstrip()
            yield Phrase(count, name, "", custom_name, favoured)
            for bracket in re.finditer(r" ?\(", name) if name.endswith(")") else ():
                qualifier = name[bracket.end() : -1].strip()
                yield Phrase(count, name[: bracket.start()], qualifier, custom_name, favoured)
            if name.endswith((":", ",", ".", "s")):
                yield Phrase(count, name[:-1], "", custom_name, favoured)


def needs_count(name: str) -> bool:
    """Whether the name would be taken for something else at the start of a line."""
    return not name[:1].isalpha() or ":" in name


def _counts(text: str) -> Iterator[tuple[int, str]]:
    if found := _COUNT.match(text):
        yield _count(found[1]), text[found.end() :]
    yield 1, text
    if found := _BARE_COUNT.match(text):
        yield _count(found[1]), text[found.end() :]
    if found := _COUNT_AFTER.search(text):
        yield _count(found[1]), text[: found.start()]


def _count(digits: str) -> int:
    return int(digits.replace(",", "").lstrip("0")[:_LONGEST_COUNT] or 0)


def _custom_names(text: str) -> Iterator[tuple[str, str]]:
    yield text, ""
    if text.endswith(('"', "”", "“")):
        for quote in _OPENING_QUOTE.finditer(text[:-1]):
            yield text[: quote.start()], text[quote.end() : -1]
