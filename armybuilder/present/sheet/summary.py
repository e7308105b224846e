"""What stays in sight above and below a sheet."""

from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Problem, Report, SettingView, Severity, UnitView
from armybuilder.present.names import numbered, unit_numbers
from armybuilder.present.sheet.lines import Mark, OptionLine
from armybuilder.present.sheet.preview import Preview
from armybuilder.present.tones import Tone
from armybuilder.present.wording import SEVERITIES, counted, dotted, points

_LONGEST_ACTION = 48
_COUNT_KEYS = "Keys: + and −, or type a number; ← and → explain the rules."
_TICK_KEYS = "Keys: Space; ← and → explain the rules."


class Title(NamedTuple):
    name: str  # Shown until the player types one of their own.
    custom_name: str
    points: str
    parts: str
    about: str
    problems: str
    grave: bool
    is_setting: bool


class Footnote(NamedTuple):
    headline: str
    headline_tone: Tone
    detail: str
    icon: str
    tone: Tone


def problems_of(report: Report, unit: UnitView) -> list[Problem]:
    return [p for p in report.problems if p.at == unit.id and p.severity is not Severity.INFO]


def title_of_sheet(report: Report, unit: UnitView) -> Title:
    is_setting, problems = isinstance(unit, SettingView), problems_of(report, unit)
    name = numbered(unit.name, unit_numbers(report).get(unit.id))
    about = dotted(
        name if unit.custom_name else "",
        "For the whole army" if is_setting else unit.role,
        counted(unit.model_count, "model") if unit.model_count else "",
        f"Prime: {unit.prime}" if unit.prime else "",
    )
    return Title(
        name,
        unit.custom_name,
        points(unit.points) if unit.points or not is_setting else "",
        "\n".join(map(str, unit.parts)),
        about,
        counted(len(problems), "problem") if problems else "",
        any(problem.severity is Severity.ERROR for problem in problems),
        is_setting,
    )


def price_note(report: Report, unit: UnitView) -> Footnote:
    """For when no option is pointed at."""
    if problems := problems_of(report, unit):
        return Footnote(_sum(unit), "muted", _first_of(problems), *SEVERITIES[problems[0].severity])
    advice = "Point at an option to see what it would do."
    return Footnote(_sum(unit), "muted", advice, "info", "muted")


def preview_note(action: str, preview: Preview, keys: str = "") -> Footnote:
    """`keys` says how to work the control, when there is nothing graver to say."""
    crowded_out = preview.changes if preview.caused or preview.mended else ()
    # The price must not be what is cut short.
    action = shorten(action, _LONGEST_ACTION, placeholder="…")
    headline = dotted(f"{action}: {preview.points}", *crowded_out)
    if preview.caused:
        said = f"New problem: {_first_of(preview.caused)}"
        return Footnote(headline, "text", said, "error", "danger")
    if preview.mended:
        return Footnote(headline, "text", f"Mends: {_first_of(preview.mended)}", "legal", "good")
    changes = "".join(f"{change}. " for change in preview.changes)
    return Footnote(headline, "text", f"{changes}No new problem. {keys}".strip(), "legal", "muted")


def keys_for(line: OptionLine) -> str:
    return _COUNT_KEYS if line.mark is Mark.STEPPER else _TICK_KEYS


def _sum(unit: UnitView) -> str:
    """ "120 pts = 50 base + 3 × 20 Autocannon + 10 Militia vox" """
    if not any(part.path for part in unit.parts):
        return f"{points(unit.points)}, with no paid upgrades" if unit.points else ""
    parts = [str(part) if part.path else f"{show_number(part.points)} base" for part in unit.parts]
    return f"{points(unit.points)} = {' + '.join(parts)}"


def _first_of(problems: Sequence[Problem]) -> str:
    more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
    return problems[0].message + more
