"""Styled text as plain values. It is never markup, so a name shows as it was typed."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeAlias


class Tone(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    ITALIC = "italic"
    QUIET = "quiet"


class Run(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    key: str = ""  # Of the rule or unit that it leads to.


Runs: TypeAlias = tuple[Run, ...]


class Fact(NamedTuple):
    label: str
    runs: Runs


def strong(text: str) -> Run:
    return Run(text, Tone.STRONG)


def quiet(text: str) -> Run:
    return Run(text, Tone.QUIET)


def joined(items: Iterable[Iterable[Run]], separator: str = ", ", tone: Tone = Tone.PLAIN) -> Runs:
    runs: list[Run] = []
    for item in items:
        if kept := [run for run in item if run.text]:
            runs += [Run(separator, tone), *kept] if runs else kept
    return tuple(runs)


def bracketed(names: Iterable[str]) -> Runs:
    return (quiet(f" ({text})"),) if (text := ", ".join(filter(None, names))) else ()


def times(count: int) -> str:
    return f"{count:,}×\N{NO-BREAK SPACE}"


def stated(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    return tuple(fact for fact in facts if any(run.text.strip() for run in fact.runs))
