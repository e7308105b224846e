"""What heads every printout and page: the list's name, total, choices, verdict and problems."""

from dataclasses import dataclass

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report, Severity, UnitView, Verdict
from armybuilder.present.army import army_choices
from armybuilder.present.basis import basis_of, data_stamp
from armybuilder.present.comparing.snapshot import snapshot_of
from armybuilder.present.play.rules import RuleBook
from armybuilder.present.play.runs import Fact, Run, Runs, Tone, joined, quiet, stated
from armybuilder.present.units import rules_of
from armybuilder.present.wording import VERDICTS, army_size, dotted, list_name, points

_WHY = {
    Verdict.LEGAL: "Warnings",
    Verdict.ILLEGAL: "This list is illegal",
    Verdict.UNCHECKED: "This list is unchecked: part of it could not be matched or tested",
}
_MOST_PROBLEMS = 12  # The army itself keeps its room, however much is wrong with it.


@dataclass(frozen=True, slots=True)
class Masthead:
    name: str
    points: str  # "2,987"
    limit: str  # "/ 3,000 pts"
    about: str  # "Imperialis Militia · 20 units · 92 models"
    legal: bool
    verdict: str
    proviso: str  # What must be seen beside the verdict, such as house rules.
    trouble: str  # The heading over `problems`.
    problems: tuple[Fact, ...]  # By place.
    facts: tuple[Fact, ...]
    paperwork: tuple[Fact, ...]  # What only an organiser needs.
    data: str  # What the verdict rests on, with credits.
    stamp: str  # The same in short, for the foot of a page.


def masthead(report: Report, book: RuleBook) -> Masthead:
    basis = basis_of(report)
    factions = ", ".join(dict.fromkeys(force.faction for force in report.forces if force.faction))
    return Masthead(
        list_name(report),
        show_number(report.points),
        "pts" if report.limit is None else f"/ {points(report.limit)}",
        dotted(factions, army_size(report)),
        report.verdict is Verdict.LEGAL,
        basis.verdict_for(VERDICTS[report.verdict][0]),
        basis.house_rule_note,
        _WHY[report.verdict],
        _problems(report),
        stated(_facts(report, book)),
        stated(_paperwork(report)),
        basis.in_full,
        basis.sets if basis.data[1:] else data_stamp(basis.data[0]),
    )


def _facts(report: Report, book: RuleBook) -> list[Fact]:
    return [
        Fact("Player", (Run(report.roster.player),)),
        *(Fact(each.name.rstrip(":"), _chosen(each, book)) for each in army_choices(report)),
        Fact("Note", (Run(report.roster.note, Tone.ITALIC),)),
    ]


def _paperwork(report: Report) -> list[Fact]:
    costs = ", ".join(f"{show_number(n)} {name}" for name, n in report.other_costs.items())
    return [
        Fact("Other costs", (Run(costs),)),
        Fact("Fingerprint", (Run(snapshot_of(report).fingerprint),)),
    ]


def _chosen(setting: UnitView, book: RuleBook) -> Runs:
    names = setting.decided or dict.fromkeys(rule.name for rule in rules_of(setting))
    runs = joined([Run(name, key=book.key_named(name))] for name in names)
    return (*runs, quiet(f" ({points(setting.points)})")) if setting.points else runs


def _problems(report: Report) -> tuple[Fact, ...]:
    problems = [problem for problem in report.problems if problem.severity is not Severity.INFO]
    shown = [
        Fact(p.where, (Run(p.message.removeprefix(f"{p.where.rpartition(' > ')[2]}: ")),))
        for p in problems[:_MOST_PROBLEMS]
    ]
    if more := len(problems) - len(shown):
        shown.append(Fact("", (Run(f"And {more:,} more.", Tone.ITALIC),)))
    return tuple(shown)
