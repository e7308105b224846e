"""A whole round and a match-up from `armybuilder odds`, as text and as JSON."""

import json
from collections.abc import Sequence
from typing import Any

from armybuilder.app.opening import OpenedList
from armybuilder.cli.console import table
from armybuilder.cli.odds_output import rounded
from armybuilder.engine import Report, UnitView
from armybuilder.files.errors import InputError
from armybuilder.odds.calculator.charge import charge
from armybuilder.odds.calculator.combat import Fortunes
from armybuilder.odds.comparison import Row, measure_name
from armybuilder.odds.profiles import Side
from armybuilder.odds.rulebook import Rulebook
from armybuilder.present.odds.grid import share_cell
from armybuilder.present.odds.matchup import ASSUMPTIONS, Answer, answers, army_of, gaps
from armybuilder.present.odds.round import Round, charge_line
from armybuilder.present.odds.wording import percent, unmodelled_lines


def round_text(found: Round) -> str:
    sides = (
        f"{side.name}: {', '.join(f'{name} {value}' for name, value in side.figures.items())}"
        for side in found.sides
    )
    lines = (*found.steps, *sides, *found.notes)
    return "\n".join([f"A whole round: {found.verdict}", *(f"  {line}" for line in lines)])


def round_json(found: Round) -> dict[str, Any]:
    def side(fortunes: Fortunes) -> dict[str, Any]:
        return {
            "wins": rounded(fortunes.wins),
            "routed": rounded(fortunes.routed),
            "wiped_out": rounded(fortunes.wiped_out),
            "casualties": rounded(fortunes.expected_casualties),
            "distribution": list(map(rounded, fortunes.casualties)),
            "inflicts": {stage: rounded(mean) for stage, mean in fortunes.inflicts.items()},
        }

    combat = found.combat
    return {
        "unit": side(combat.first),
        "target": side(combat.second),
        "tie": rounded(combat.tie),
        "not_modelled": list(found.not_modelled),
    }


def charges(side: Side, distance: int | None, rulebook: Rulebook) -> tuple[dict[int, float], str]:
    """The chance from each distance, by inches, and in words."""
    inches = [distance] if distance else range(1, rulebook.melee.charge.furthest + 1)
    chances = {each: rounded(charge(side, each, rulebook).chance) for each in inches}
    if distance or not any(chances.values()):
        return chances, charge_line(side, inches[0], rulebook)
    listed = ", ".join(f'{each}" {percent(chance)}' for each, chance in chances.items() if chance)
    return chances, f"Charge from {listed}; no further."


def matchup(
    report: Report, only: UnitView | None, opponent: OpenedList, rulebook: Rulebook, as_json: bool
) -> str:
    mine, theirs = (
        army_of(report, rulebook, only),
        army_of(opponent.report, rulebook, None, opponent.doubts),
    )
    for army in (mine, theirs):
        if not army.units:
            raise InputError(f"{army.name} has no unit with a Horus Heresy profile")
    pairs = ((mine, theirs), (theirs, mine))
    found = [list(answers(one, other.targets, rulebook)) for one, other in pairs]
    if as_json:
        keys = {
            "list": mine.name,
            "against": theirs.name,
            "mine": _answers_json(found[0]),
            "theirs": _answers_json(found[1]),
            "left_out": [*mine.left_out, *theirs.left_out],
        }
        return json.dumps(keys, indent=2)
    sections = (
        _answers_text(f"{one.name} against {other.name}", each, rulebook)
        for (one, other), each in zip(pairs, found, strict=True)
    )
    return "\n\n".join(filter(None, [ASSUMPTIONS, mine.omission, theirs.omission, *sections]))


def _answers_text(title: str, found: Sequence[Answer], rulebook: Rulebook) -> str:
    lines = [title, gaps(found, rulebook)]
    for answer in found:
        cells = [[measure_name(answer.target), "Shooting", "Melee"]]
        cells += [
            [meeting.shooting.loadout.name, *(share_cell(row).text for row in meeting)]
            for meeting in answer.meetings
        ]
        lines += ["", f"{answer.target.name}: {answer.sentence}"]
        lines += [f"  {line}" for line in table(cells, right=range(1, 3))]
    rows = [row for answer in found for meeting in answer.meetings for row in meeting]
    starred = dict.fromkeys(
        name for row in rows for name in (*row.odds.not_modelled.weapons, *row.loadout.unreadable)
    )
    lines += ["", *([f"* Not modelled: {', '.join(starred)}."] if starred else [])]
    return "\n".join([*lines, *unmodelled_lines(rows)]).rstrip()


def _answers_json(found: Sequence[Answer]) -> list[dict[str, Any]]:
    def attack(row: Row) -> dict[str, Any]:
        missing = [name for names in row.odds.not_modelled for name in names]
        return {
            "unit": row.loadout.name,
            "melee": row.loadout.melee,
            "range": None if row.loadout.melee else row.question.situation.range,
            "total": rounded(row.total),
            "share": rounded(row.share),
            "not_modelled": [*missing, *row.loadout.unreadable],
        }

    return [
        {
            "target": answer.target.name,
            "measure": measure_name(answer.target).lower(),
            "answered": answer.good,
            "best": answer.best and attack(answer.best),
            "attacks": [attack(row) for meeting in answer.meetings for row in meeting],
        }
        for answer in found
    ]
