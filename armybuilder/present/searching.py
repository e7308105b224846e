"""A search that forgives typos."""

import re
from collections.abc import Iterable
from functools import cached_property

from armybuilder.catalogue.english import folded
from armybuilder.catalogue.glossary import split_value

Rank = tuple[float, int]

_WORD = re.compile(r"\w+")
_LEAST_LIKENESS = 0.7
_SHORTEST_GUESS = 4


def sought(query: str) -> str:
    """ "Bulky (3)" looks for Bulky."""
    return folded(split_value(query)[0])


class Findable:
    """The names of a thing, its own first, and any text of its."""

    def __init__(self, names: Iterable[str], text: str = "") -> None:
        self.names = tuple(dict.fromkeys(map(folded, names)))
        self._text = text.casefold()

    @cached_property
    def _endings(self) -> tuple[str, ...]:
        """Each name from each of its words on."""
        return tuple(name[word.start() :] for name in self.names for word in _WORD.finditer(name))

    def rank(self, wanted: str) -> Rank | None:
        """Names that match rank first, then names nearly so spelt, then texts with the words."""
        from rapidfuzz.distance import OSA

        words, length = wanted.split(), len(self.names[0])
        if wanted in self.names:
            return 0, length
        if self.names[0].startswith(wanted):
            return 1, 0
        if all(any(ending.startswith(word) for ending in self._endings) for word in words):
            return 2, 0
        if len(wanted) < _SHORTEST_GUESS:
            return None
        if any(wanted in name for name in self.names):
            return 3, 0
        starts = (end[: len(wanted) + slack] for end in self._endings for slack in (-1, 0, 1))
        likeness = max((OSA.normalized_similarity(wanted, start) for start in starts), default=0)
        if likeness >= _LEAST_LIKENESS:
            return 5 - likeness, length
        return (6, 0) if all(word in self._text for word in words) else None
