"""What `armybuilder odds` found, as text and as JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from armybuilder.cli.console import table
from armybuilder.odds.army.survey import Ranked, Survey
from armybuilder.odds.calculator.odds import MEASURES
from armybuilder.odds.comparison import Row, measure_name
from armybuilder.odds.dice import Chance
from armybuilder.odds.rulebook import Rulebook
from armybuilder.present.odds import wording

_DECIMALS = 9


def as_text(survey: Survey, rulebook: Rulebook) -> str:
    question, armed = survey.question, survey.as_armed
    target = question.target
    rows = [armed, *(row for choice in survey.choices for row in choice.rows)]
    profile = wording.target_line(target, rulebook, armed.loadout.melee)
    opening = [
        f"{armed.loadout.name} at {target.name} ({profile})",
        wording.circumstances(armed),
        wording.casualty_order(armed.odds.line),
        wording.assumption_line(survey.shapes, question.assumed, target, rulebook),
        *wording.unmodelled_lines(rows),
    ]
    sections = [opening, _as_armed(armed, rulebook)]
    sections += [_table(choice, measure_name(target)) for choice in survey.choices]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in sections)


def as_json(survey: Survey, rulebook: Rulebook) -> dict[str, Any]:
    question = survey.question
    target, situation = question.target, question.situation
    return {
        "unit": survey.as_armed.loadout.name,
        "target": target.name,
        "range": situation.range,
        "measure": measure_name(target).lower(),
        "models_covered": {s.name: s.models(question.assumed, target) for s in survey.shapes},
        "as_armed": result_of(survey.as_armed, rulebook),
        "choices": [
            {
                "name": choice.heading,
                "whole_unit": choice.whole_unit,
                "other_options": choice.judged_otherwise,
                "options": [_option(row, rulebook) for row in choice.rows],
            }
            for choice in survey.choices
        ],
    }


def _as_armed(row: Row, rulebook: Rulebook) -> list[str]:
    def listed(figures: Iterable[tuple[str, str]]) -> str:
        return ", ".join(f"{name} {value}" for name, value in figures)

    made = [salvo.rolls for salvo in row.odds.salvos]
    weapons = ", ".join(f"{rolls.attackers}× {rolls.weapon}" for rolls in made)
    spread = [(f"{k}:", wording.percent(p)) for k, p in enumerate(row.distribution) if p >= 0.005]
    notes = "; ".join(wording.remarks(row))
    return [
        f"As armed, {row.loadout.points:g} points: {weapons or 'no attacks'}",
        *(f"  {wording.rolls_in_words(salvo)}" for salvo in row.odds.salvos),
        f"  Averages: {listed(wording.averages(row.odds).items())}",
        f"  Chances: {listed(wording.chances(row.odds, rulebook).items())}",
        f"  {measure_name(row.odds.target)}: {listed(spread)}",
        f"  Notes: {notes}" if notes else "",
    ]


def _table(choice: Ranked, measure: str) -> list[str]:
    def cells() -> Iterator[list[str]]:
        yield ["Weapon", "Unit pts", measure, "Per 100 pts", "Status", ""]
        for row in choice.rows:
            yield [
                wording.option_name(row.loadout),
                *wording.row_figures(row),
                "; ".join(["taken"] * row.loadout.taken + wording.remarks(row)),
            ]

    heading = choice.heading + (
        ", with the rest of the unit attacking" if choice.whole_unit else ""
    )
    flag = "without" if choice.rows[0].loadout.melee else "with"
    others = ", ".join(choice.judged_otherwise)
    return [
        heading,
        *(f"  {line}" for line in table(cells(), right=range(1, 5))),
        f"  Also offered, and judged {flag} --melee: {others}" if others else "",
    ]


def _option(row: Row, rulebook: Rulebook) -> dict[str, Any]:
    loadout = row.loadout
    return {
        "name": loadout.name,
        "count": loadout.arming.count if loadout.arming else 0,
        "taken": loadout.taken,
        "unavailable": loadout.unavailable or None,
        **result_of(row, rulebook),
    }


def result_of(row: Row, rulebook: Rulebook) -> dict[str, Any]:
    odds = row.odds
    expected = {stage: odds.expected(stage) for stage in MEASURES} | {
        "wounds_lost": odds.expected_wounds_lost,
        "casualties": odds.expected_casualties,
        "misfires": odds.expected_misfires,
    }
    distributions = {stage: odds.distribution(stage) for stage in MEASURES} | {
        "wounds_lost": odds.wounds_lost,
        "casualties": odds.casualties,
    }
    return {
        "points": row.loadout.points,
        "total": rounded(row.total),
        "per_100_points": row.per_100_points and rounded(row.per_100_points),
        "expected": {name: rounded(value) for name, value in expected.items()},
        "distributions": {name: list(map(rounded, each)) for name, each in distributions.items()},
        "statuses": {name: rounded(odds.status(name)) for name in rulebook.statuses.all},
        "cannot_fire": dict(odds.silent),
        "not_modelled": [
            *(name for names in odds.not_modelled for name in names),
            *row.loadout.unreadable,
        ],
    }


def rounded(value: Chance) -> float:
    return round(float(value), _DECIMALS)
