"""One army against another, or against the preset targets: who answers what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from armybuilder.engine import Report, UnitView
from armybuilder.odds.army.loadouts import as_armed
from armybuilder.odds.comparison import Loadout, Row
from armybuilder.odds.matchup import Meeting, best_of, is_good_answer, meetings
from armybuilder.odds.profiles import Target
from armybuilder.odds.rulebook import Rulebook
from armybuilder.present.names import unit_labels
from armybuilder.present.odds.wording import percent

ASSUMPTIONS = (
    "Each unit shoots standing still from where it would fight, at front armour and with no cover. "
    "In melee it has charged with every model, and nothing strikes back."
)


@dataclass(frozen=True, slots=True)
class Army:
    """Plain values, which another thread may work on."""

    name: str
    units: tuple[Loadout, ...]
    left_out: tuple[str, ...]  # units without a profile that can be read
    doubts: Sequence[str] = ()  # what was not understood of its text

    @property
    def targets(self) -> list[Target]:
        return [unit.body for unit in self.units if unit.body]

    @property
    def omission(self) -> str:
        names = ", ".join(self.left_out)
        missing = [f"Left out of {self.name}, with no Heresy profile: {names}."] if names else []
        unread = (
            [f"Parts of {self.name} were not understood: {self.doubts[0]}"] if self.doubts else []
        )
        return " ".join([*missing, *unread])


class Answer(NamedTuple):
    """What an army can do about one target."""

    target: Target
    meetings: list[Meeting]  # of each unit
    best: Row | None
    good: bool

    @property
    def sentence(self) -> str:
        best = self.best
        if best is None:
            return "Nothing here hurts it"
        inches = best.question.situation.range
        how = "in melee" if best.loadout.melee else f'shooting from {inches:g}"'
        what = "Hull Points" if self.target.is_vehicle else "Wounds"
        found = f"{best.loadout.name}, {how}, takes {percent(best.share)} of its {what}"
        return found if self.good else f"No good answer. At best, {found}"


def army_of(
    report: Report, rulebook: Rulebook, only: UnitView | None = None, doubts: Sequence[str] = ()
) -> Army:
    labels = unit_labels(report)
    fielded = [only] if only else (unit for unit in report.units if unit.takes_the_field)
    units = [as_armed(report, unit, rulebook, labels.get(unit.id, "")) for unit in fielded]
    left_out = tuple(unit.name for unit in units if not unit.body)
    name = units[0].name if only else report.roster.name
    return Army(name, tuple(unit for unit in units if unit.body), left_out, doubts)


def answers(army: Army, targets: Sequence[Target], rulebook: Rulebook) -> Iterator[Answer]:
    """One target at a time, so that a window can fill in as it goes."""
    for target, column in zip(targets, meetings(army.units, targets, rulebook), strict=True):
        best = best_of(column)
        yield Answer(target, column, best, is_good_answer(best, rulebook))


def gaps(found: Sequence[Answer], rulebook: Rulebook) -> str:
    share = f"{rulebook.judging.good_answer_percent}%"
    names = ", ".join(answer.target.name for answer in found if not answer.good)
    if names:
        return f"No good answer to {names}: no one unit takes {share} of it in one attack."
    return f"Every target has an answer: a unit that takes {share} of it or more in one attack."
