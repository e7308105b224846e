"""The top of page one: the list's name, total, army-wide choices, verdict and problems."""

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report, Severity, UnitView, Verdict
from armybuilder.outputs.pdf.parts.headings import Fact, facts, two_ended
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.marks import Anchor, Line
from armybuilder.outputs.pdf.typeset.strips import Strip, marked, padded, ruled_off, spaced
from armybuilder.outputs.pdf.typeset.text import Span, joined, paragraph, width_of
from armybuilder.present.army import army_choices
from armybuilder.present.gear import all_gear
from armybuilder.present.rules import RuleBook, rules_of
from armybuilder.present.wording import (
    VERDICTS,
    army_size,
    data_credit,
    dotted,
    list_name,
    points,
)

_WHY = {
    Verdict.LEGAL: "",
    Verdict.ILLEGAL: "This list is illegal",
    Verdict.UNCHECKED: "This list is unchecked: part of it could not be matched or tested",
}
_LONGEST_LARGE_TITLE = 60
_MOST_PROBLEMS = 12


def masthead(look: Look, report: Report, book: RuleBook, width: float, kind: str) -> list[Strip]:
    name = list_name(report)
    title = look.strong(name, 2.4 if len(name) <= _LONGEST_LARGE_TITLE else 1.4)
    limit = "" if report.limit is None else f" / {show_number(report.limit)}"
    total = [look.strong(show_number(report.points), 2.4), look.strong(f"{limit} pts", 1.2)]
    strips = marked(two_ended(look, [title], total, width), Anchor("top", kind))
    factions = ", ".join(dict.fromkeys(force.faction for force in report.forces if force.faction))
    legal = report.verdict is Verdict.LEGAL
    verdict = look.strong(VERDICTS[report.verdict], 1.2, look.accent if legal else look.danger)
    strips += two_ended(
        look, [look.quiet(dotted(kind, factions, army_size(report)))], [verdict], width
    )
    ruled_off(padded(strips, 0, look.em(0.6)), width, look.accent, 1.6)
    strips += spaced(_problems(look, report, width), look.em(0.8))
    lines = _facts(look, report, book)
    labels = max(width_of([look.label(label)]) for label, _ in lines) + look.em(1.2)
    return strips + spaced(facts(look, lines, width, min(labels, width / 4)), look.em(0.6))


def _facts(look: Look, report: Report, book: RuleBook) -> list[Fact]:
    lines: list[Fact] = [(s.name.rstrip(":"), _chosen(look, s, book)) for s in army_choices(report)]
    catalogue = report.catalogue
    costs = [f"{show_number(n)} {name}" for name, n in report.other_costs.items()]
    if costs:
        lines.append(("Other costs", [look.plain(", ".join(costs))]))
    if report.roster.note.strip():
        lines.append(("Note", [look.aside(report.roster.note)]))
    return [*lines, ("Data", [look.quiet(data_credit(catalogue))])]


def _chosen(look: Look, setting: UnitView, book: RuleBook) -> list[Span]:
    names = dict.fromkeys(item.name for item, _ in all_gear(setting.gear))
    names = names or dict.fromkeys(rule.name for rule in rules_of(setting))
    chosen = ([look.plain(name, book.key_named(name))] for name in names)
    spans = joined(chosen, look.plain(", ")) or [look.quiet("–")]
    return [*spans, look.quiet(f" ({points(setting.points)})")] if setting.points else spans


def _problems(look: Look, report: Report, width: float) -> list[Strip]:
    problems = [problem for problem in report.problems if problem.severity is not Severity.INFO]
    if not problems:
        return []
    inset = look.em(1)
    heading = look.strong(_WHY[report.verdict] or "Warnings", 1.1, look.danger)
    strips = paragraph([heading], width, x=inset)
    # Page one keeps room for the army itself, however much is wrong with it.
    for problem in problems[:_MOST_PROBLEMS]:
        where = [look.strong(f"{problem.where}: ")] if problem.where else []
        message = problem.message.removeprefix(f"{problem.where.rpartition(' > ')[2]}: ")
        strips += paragraph([*where, look.plain(message)], width, x=inset, hang=inset)
    if (more := len(problems) - _MOST_PROBLEMS) > 0:
        strips += paragraph([look.aside(f"And {more:,} more.")], width, x=inset)
    for strip in padded(strips, look.em(0.1), look.em(0.2)):
        strip.marks.append(Line(1.5, 0, 1.5, strip.height + 0.2, look.danger, 3))
    return strips
