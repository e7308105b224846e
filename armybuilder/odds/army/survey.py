"""Everything about one unit's shooting: as it is armed, and with each of its weapon choices."""

from dataclasses import dataclass, replace

from armybuilder.engine import Report, UnitView
from armybuilder.files.errors import InputError
from armybuilder.odds.army.choices import weapon_choices
from armybuilder.odds.army.loadouts import as_armed, loadouts_of
from armybuilder.odds.assumptions import Shape
from armybuilder.odds.comparison import (
    Question,
    Row,
    compare,
    needs_whole_unit,
    opening_range,
    shapes_in,
)
from armybuilder.odds.profiles import Situation, Target
from armybuilder.odds.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Request:
    """None leaves a value to be what the window would start with."""

    target: Target
    situation: Situation
    range: int | None = None
    under_marker: int | None = None
    under_template: int | None = None
    choice: str = ""  # part of the heading of the choices to compare


@dataclass(frozen=True, slots=True)
class Ranked:
    heading: str
    whole_unit: bool
    rows: list[Row]


@dataclass(frozen=True, slots=True)
class Survey:
    question: Question
    shapes: list[Shape]
    as_armed: Row
    choices: list[Ranked]


def survey(report: Report, unit: UnitView, request: Request, rulebook: Rulebook) -> Survey:
    armed = as_armed(unit, rulebook)
    groups = list(weapon_choices(report.sheet(unit.id)))
    if not (groups or armed.firers or armed.unreadable):
        raise InputError(f"{unit.name} has no ranged weapon with a Horus Heresy profile")
    choices = [
        (heading, loadouts_of(report, unit.id, group, rulebook))
        for heading, group in groups
        if request.choice.casefold() in heading.casefold()
    ]
    if request.choice and not choices:
        known = "; ".join(heading for heading, _ in groups) or "none"
        raise InputError(f'{unit.name} has no weapon choice "{request.choice}". It has: {known}')

    options = [loadout for _, loadouts in choices for loadout in loadouts]
    firers = (each for loadout in (armed, *options) for each in (*loadout.firers, *loadout.others))
    shapes = shapes_in(firers, rulebook)
    assumed = {
        shape.name: models
        for shape in shapes
        if (models := request.under_template if shape.is_template else request.under_marker)
    }
    distance = request.range or opening_range(options or [armed], rulebook)
    question = Question(request.target, replace(request.situation, range=distance), assumed)
    ranked = []
    for heading, loadouts in choices:
        asked = replace(question, whole_unit=needs_whole_unit(loadouts))
        ranked.append(Ranked(heading, asked.whole_unit, compare(loadouts, asked, rulebook)))
    return Survey(question, shapes, compare([armed], question, rulebook)[0], ranked)
