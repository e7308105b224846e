"""A pasted list as it was understood: what is still to settle, and the army so far."""

from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Breach, Severity, UnitView
from armybuilder.formats.text.doubts import Doubt
from armybuilder.formats.text.reading import Draft
from armybuilder.present.basis import basis_of
from armybuilder.present.rows import Cell, Row, heading, remark
from armybuilder.present.summary import summary_of
from armybuilder.present.tones import Tone
from armybuilder.present.wording import VERDICTS, counted, dotted, full_name, list_name

_MOST_OFFERED = 14


class Answer(NamedTuple):
    doubt: Doubt
    candidate: str  # Empty to leave the words out.


class Headline(NamedTuple):
    name: str
    about: str
    verdict: str
    icon: str
    tone: Tone
    points: str


def headline(draft: Draft) -> Headline:
    report = draft.report
    verdict, icon, tone = VERDICTS["unchecked" if draft.doubts else report.verdict]
    factions = ", ".join(dict.fromkeys(force.faction.strip() for force in report.forces))
    limit = "" if report.limit is None else f" / {show_number(report.limit)}"
    about = dotted(factions, report.roster.player, basis_of(report).house_rule_note)
    points = f"{show_number(report.points)}{limit} pts"
    return Headline(list_name(report), about, verdict, icon, tone, points)


def doubt_rows(draft: Draft) -> list[Row]:
    """The value of a doubt's row is its line number, and that of a candidate's an Answer."""
    rows = [heading(f"{counted(len(draft.doubts), 'doubt')} to settle")]
    for place, doubt in enumerate(draft.doubts):
        text = (
            f"Line {doubt.line}: {doubt.reason}." if doubt.line else f"{doubt.reason.capitalize()}."
        )
        detail = "Choose what was meant, or edit the text." if doubt.candidates else ""
        rows.append(Row(place, text, detail, icon="warning", icon_tone="warning", value=doubt.line))
        choices = [(each, each, "chevron-right") for each in doubt.candidates[:_MOST_OFFERED]]
        choices += [("", "Leave it out", "close")] if doubt.words else []
        rows += [
            Row((place, each), said, icon=icon, icon_tone="accent", value=Answer(doubt, each))
            for each, said, icon in choices
        ]
    return rows


def army_rows(draft: Draft) -> list[Row]:
    """The value of a unit's row is its line number."""
    report = draft.report
    rows = [
        Row(each, each, icon="info", icon_tone="warning")
        for each in dict.fromkeys(draft.differences)
    ]
    chosen = (", ".join(item.name for item in setting.gear) for setting in report.settings)
    if settings := dotted(*chosen):
        rows.append(remark(settings))
    own = report.forces[0].faction if report.forces else ""
    for force in report.detachments:
        units = [unit for unit in force.units if unit.takes_the_field]
        if units or not force.is_army:
            title = dotted(force.custom_name or force.name, force.faction * (force.faction != own))
            rows.append(
                Row(
                    force.id,
                    title,
                    kind="heading",
                    cells=(Cell(show_number(force.points), "muted"),),
                )
            )
            rows += [_unit_row(unit, draft) for unit in units]
    return [*rows, *_problem_rows(draft), *_note_rows(draft)]


def _unit_row(unit: UnitView, draft: Draft) -> Row:
    size, options, prime = summary_of(unit)
    name = full_name(unit)
    grave = {p.severity for p in draft.report.problems if p.at == unit.id}
    is_unread = Severity.UNCHECKED in grave
    return Row(
        unit.id,
        f"{name} ({size})" if size else name,
        "Not understood" if unit.unknown else ", ".join(filter(None, (*options, prime))),
        icon="warning" if is_unread else "error" if Severity.ERROR in grave else "",
        icon_tone="warning" if is_unread else "danger",
        cells=(Cell(show_number(unit.points)),),
        value=draft.lines.get(unit.id),
    )


def _problem_rows(draft: Draft) -> Iterator[Row]:
    problems = [p for p in draft.report.problems if not (draft.doubts and p.rule is Breach.UNKNOWN)]
    if problems:
        yield heading("Problems")
    for place, problem in enumerate(problems):
        is_error = problem.severity is Severity.ERROR
        yield Row(
            ("problem", place),
            problem.message,
            icon="error" if is_error else "warning",
            icon_tone="danger" if is_error else "warning",
            value=draft.lines.get(problem.at or 0),
        )


def _note_rows(draft: Draft) -> Iterator[Row]:
    if notes := dict.fromkeys((*draft.losses, *draft.notes)):
        yield heading("How it was read")
    yield from map(remark, notes)
