"""Names as they stand in a sentence."""

import re
from collections.abc import Sequence
from functools import lru_cache


def with_article(name: str) -> str:
    """ "an autocannon", but "Two laspistols" and "Battlefield Orphans" as they are."""
    if name.endswith("s") or name.startswith(("One ", "Two ")):
        return name
    plain = name if any(letter.isupper() for letter in name[1:]) else name.lower()
    return f"{'an' if plain[:1].lower() in 'aeiou' else 'a'} {plain}"


def singular(name: str) -> str:
    """ "Oath of Moment", from "Oaths of Moment"."""
    head, of, rest = name.partition(" of ")
    return f"{head if head.endswith('ss') else head.removesuffix('s')}{of}{rest}"


def listed(names: Sequence[str], last: str = "or") -> str:
    """ "Rhino, Termite or Arvus" """
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def annotated(name: str, annotation: str) -> str:
    return f"{name} ({annotation})" if annotation else name


def upper_first(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names further on as they are."""
    return text[:1].upper() + text[1:]


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


def multiple(count: int, name: str) -> str:
    """ "3 × Autocannon", but one is just "Autocannon"."""
    return name if count == 1 else f"{count} × {name}"


def and_others(names: Sequence[str], most: int) -> str:
    """ "Rhino, Termite and others", in which "others" counts as one of `most`."""
    return listed(names if len(names) <= most else [*names[: most - 1], "others"], "and")


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Its words alone, in lower case, for telling whether two names are one."""
    return " ".join(re.findall(r"\w+", name.casefold()))
