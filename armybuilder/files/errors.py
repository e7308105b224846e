"""The two errors that a player is shown in words, never as a traceback."""

import os
from collections.abc import Iterable
from enum import Enum, auto

_LEAST_LIKENESS = 70
_LONGEST_NAME = 200


class Remedy(Enum):
    """What would help. The window and the command line each have their own way to it."""

    ADD_DATA = auto()
    LIST_MISTAKES = auto()


class InputError(Exception):
    """Something that was read is at fault. Reads as "a.txt, line 3: cause"."""

    def __init__(
        self,
        cause: str,
        file: str | os.PathLike[str] | None = None,
        place: str | None = None,
        remedy: Remedy | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = None if file is None else os.fspath(file)
        self.place = place
        self.remedy = remedy

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.file, self.place) if part)
        return f"{where}: {self.cause}" if where else self.cause

    def in_file(self, name: str | os.PathLike[str]) -> "InputError":
        """A copy that names the file, keeping the class and attributes of a subclass."""
        named = type(self).__new__(type(self), *self.args)
        vars(named).update(vars(self), file=os.fspath(name))
        return named


class WriteError(Exception):
    """A file could not be written. Whatever was there before is still whole."""

    def __init__(self, cause: str, file: str | os.PathLike[str]) -> None:
        super().__init__(cause, file)
        self.cause = cause
        self.file = os.fspath(file)

    def __str__(self) -> str:
        return f"Could not write {self.file}: {self.cause}"


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `name` is most likely a slip for, if any is close."""
    from rapidfuzz import fuzz, process, utils

    choices = list(candidates)
    # Misspellings first, then words that are missing or out of order.
    for scorer, cutoff in ((fuzz.ratio, _LEAST_LIKENESS), (fuzz.token_set_ratio, 90)):
        match = process.extractOne(
            name[:_LONGEST_NAME],
            choices,
            scorer=scorer,
            processor=utils.default_process,
            score_cutoff=cutoff,
        )
        if match and utils.default_process(name):
            return match[0]
    return None


def did_you_mean(name: str, candidates: Iterable[str]) -> str:
    """The end of a sentence about an unknown name. Empty if no candidate is close."""
    guess = nearest(name, candidates)
    return f'; did you mean "{guess}"?' if guess else ""


def closest_is(name: str, candidates: Iterable[str]) -> str:
    """As `did_you_mean`, for a report of mistakes, which asks no questions."""
    guess = nearest(name, candidates)
    return f'; closest is "{guess}"' if guess else ""
