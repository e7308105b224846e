"""Finds what a name means: as the data spells it, as people type it, or with a slip."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar

from armybuilder.formats.bridge.table import table

_T = TypeVar("_T")

_PLAIN = str.maketrans("“”„″‘’‚′‐‑‒–—−", "\"\"\"\"''''------")
_WORD = re.compile(r'[^\W_]++|"')
_SPELT_OUT = {"w": "with", "sgt": "sergeant", "sarge": "sergeant", "lt": "lieutenant"}
_SPELT_OUT |= {"aux": "auxiliary", "det": "detachment"}
_SHORTEST_PREFIX = 4
_LETTERS_A_SLIP = 5
_MOST_SLIPS = 2
_MOST_CANDIDATES = 6
_LEAST_LIKENESS = 60


@lru_cache(maxsize=16384)
def fold(name: str) -> str:
    """Without case, fancy quotes and dashes, or doubled spaces."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_PLAIN)).casefold().split())


@lru_cache(maxsize=16384)
def words_of(name: str) -> tuple[str, ...]:
    """Without punctuation, accents and plural endings."""
    plain = fold(name).replace("'", "").replace("&", " and ")
    if not plain.isascii():
        letters = unicodedata.normalize("NFD", plain.replace("æ", "ae"))
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = _WORD.findall(plain)
    words = table().same.get(" ".join(words), " ".join(words)).split()
    return tuple(_stem(_SPELT_OUT.get(word, word)) for word in words)


@lru_cache(maxsize=16384)
def key_of(name: str) -> str:
    """The same for "Multi-lasers" and "multilaser"."""
    return "".join(words_of(name))


def _stem(word: str) -> str:
    return f"{word[:-3]}y" if word.endswith("ies") else word.rstrip("es") or word


class Fit(IntEnum):
    """The best first."""

    EXACT = 0
    CONTENT = 1  # "Lascannon" for "Hull Mounted lascannon", which holds one.
    PART = 2  # "vox" for "Militia vox".
    SLIP = 3
    NONE = 4


class Found(NamedTuple, Generic[_T]):
    fit: Fit
    values: list[_T]


class Names(Generic[_T]):
    """Values in the data's order, under their names and the names of what they hold."""

    def __init__(
        self,
        named: Iterable[tuple[str, _T]],
        holding: Iterable[tuple[str, _T]] = (),
        shown: Iterable[tuple[str, _T]] = (),
    ) -> None:
        """`shown` are names that the data gives them in some lists, and so exports print."""
        self._shown = list(shown)
        self.named = list(named)
        self._holding = list(holding)

    @cached_property
    def spelt(self) -> dict[str, list[_T]]:
        return _grouped((fold(name), value) for name, value in self.named)

    @cached_property
    def keyed(self) -> dict[str, list[_T]]:
        return _grouped((key_of(name), value) for name, value in (*self.named, *self._shown))

    def exactly(self, text: str) -> list[_T]:
        return self.spelt.get(fold(text)) or self.keyed.get(key_of(text), [])

    def find(self, text: str, worst: Fit = Fit.SLIP) -> Found[_T]:
        ways = (self.exactly, self._by_content, self._by_part, self._by_slip)
        for fit, way in zip(Fit, ways[: worst + 1], strict=False):
            if values := way(text):
                return Found(fit, list(dict.fromkeys(values)))
        return Found(Fit.NONE, [])

    @cached_property
    def _held(self) -> dict[str, list[_T]]:
        return _grouped((key_of(name), value) for name, value in self._holding)

    def _by_content(self, text: str) -> list[_T]:
        return self._held.get(key_of(text), [])

    def _by_part(self, text: str) -> list[_T]:
        typed = words_of(text)
        if len(key_of(text)) < _SHORTEST_PREFIX - 2:
            return []
        return [
            value
            for name, value in (*self.named, *self._shown)
            if _has_words(words_of(name), typed)
        ]

    def _by_slip(self, text: str) -> list[_T]:
        from rapidfuzz.distance import OSA

        typed = words_of(text)
        key = "".join(typed)
        most = min(_MOST_SLIPS, sum(map(str.isalpha, text)) // _LETTERS_A_SLIP)
        if not most or any(map(str.isdigit, key)):
            return []
        slips = []
        for name, value in (*self.named, *self._holding):
            # The slip may be in a name that was also cut short, as in "Leman Rsus".
            for is_cut, part in enumerate(_parts(name, len(typed))):
                if (distance := OSA.distance(key, part, score_cutoff=most)) <= most:
                    slips.append((distance + bool(is_cut) / 2, value))
        least = min((distance for distance, _ in slips), default=0)
        return [value for distance, value in slips if distance == least]


def nearest_names(text: str, names: Iterable[str]) -> tuple[str, ...]:
    """What a player might have meant, the likeliest first."""
    from rapidfuzz import fuzz, process, utils

    ranked = process.extract(
        text[:100],
        list(dict.fromkeys(names)),
        scorer=lambda a, b, **_: (fuzz.WRatio(a, b) + fuzz.token_set_ratio(a, b)) / 2,
        processor=utils.default_process,
        limit=_MOST_CANDIDATES,
    )
    return tuple(name for name, likeness, _ in ranked if likeness >= _LEAST_LIKENESS)


def _parts(name: str, length: int) -> list[str]:
    words = words_of(name)
    runs = ("".join(words[start : start + length]) for start in range(len(words) - length + 1))
    return [key_of(name), *runs]


def _has_words(words: tuple[str, ...], typed: tuple[str, ...]) -> bool:
    return all(
        part in words or (len(part) >= _SHORTEST_PREFIX and any(w.startswith(part) for w in words))
        for part in typed
    )


def _grouped(pairs: Iterable[tuple[str, _T]]) -> dict[str, list[_T]]:
    groups: dict[str, list[_T]] = {}
    for key, value in pairs:
        if key and value not in (same := groups.setdefault(key, [])):
            same.append(value)
    return groups
