"""Every unit of one army against every unit of another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from armybuilder.odds.comparison import Judge, Loadout, Question, Row, fighting_range
from armybuilder.odds.profiles import Situation, Target
from armybuilder.odds.rulebook import Rulebook


class Meeting(NamedTuple):
    """One unit on one target: shooting from where it would stand, and its blows on the charge."""

    shooting: Row
    melee: Row

    @property
    def better(self) -> Row:
        return max(self, key=_worth)


def meetings(
    attackers: Sequence[Loadout], targets: Iterable[Target], rulebook: Rulebook
) -> Iterator[list[Meeting]]:
    """For each target in turn, what each attacker does to it."""
    ranges = [fighting_range([attacker], rulebook) for attacker in attackers]
    for target in targets:
        asked = Question(target, charging=True)
        judges = {
            inches: Judge(replace(asked, situation=Situation(range=inches)), rulebook)
            for inches in ranges
        }
        yield [
            Meeting(judges[inches].row(attacker), judges[inches].row(attacker.in_melee))
            for attacker, inches in zip(attackers, ranges, strict=True)
        ]


def best_of(column: Iterable[Meeting]) -> Row | None:
    """The attack that removes most of the target, shooting on a tie; None if nothing hurts it."""
    rows = (row for meeting in column for row in meeting if row.share > 0)
    return max(rows, key=_worth, default=None)


def _worth(row: Row) -> tuple[float, bool]:
    return round(row.share, 3), not row.loadout.melee


def is_good_answer(row: Row | None, rulebook: Rulebook) -> bool:
    return row is not None and 100 * row.share >= rulebook.judging.good_answer_percent
