"""One unit's shooting or its blows: as it is armed, and with each of its weapon choices."""

from dataclasses import dataclass, replace

from armybuilder.engine import Report, UnitView
from armybuilder.files.errors import InputError
from armybuilder.odds.army.choices import weapon_choices
from armybuilder.odds.army.loadouts import as_armed, loadouts_of
from armybuilder.odds.assumptions import Shape
from armybuilder.odds.comparison import (
    Loadout,
    Question,
    Row,
    compare,
    needs_whole_unit,
    shapes_in,
    shared_range,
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
    melee: bool = False
    charging: bool = False
    engaged: int | None = None


@dataclass(frozen=True, slots=True)
class Ranked:
    heading: str
    whole_unit: bool
    rows: list[Row]
    judged_otherwise: list[str]  # its melee options in shooting, and the reverse


@dataclass(frozen=True, slots=True)
class Survey:
    question: Question
    shapes: list[Shape]
    as_armed: Row
    choices: list[Ranked]


def survey(report: Report, unit: UnitView, request: Request, rulebook: Rulebook) -> Survey:
    melee = request.melee
    armed = replace(as_armed(report, unit, rulebook), melee=melee)
    groups = [
        (heading, loadouts)
        for heading, group in weapon_choices(report.sheet(unit.id))
        for loadouts in [loadouts_of(report, unit.id, group, rulebook)]
        if _offers(loadouts, melee)
    ]
    if melee and not armed.body:
        raise InputError(f"{unit.name} has no Horus Heresy profile to fight with")
    if not (melee or groups or armed.firers or armed.unreadable):
        raise InputError(f"{unit.name} has no ranged weapon with a Horus Heresy profile")
    choices = [group for group in groups if request.choice.casefold() in group[0].casefold()]
    if request.choice and not choices:
        known = "; ".join(heading for heading, _ in groups) or "none"
        raise InputError(f'{unit.name} has no weapon choice "{request.choice}". It has: {known}')

    options = [loadout for _, loadouts in choices for loadout in loadouts if not loadout.melee]
    firers = (each for loadout in (armed, *options) for each in (*loadout.firers, *loadout.others))
    shapes = [] if melee else shapes_in(firers, rulebook)
    assumed = {
        shape.name: models
        for shape in shapes
        if (models := request.under_template if shape.is_template else request.under_marker)
    }
    distance = request.range or shared_range(options or [armed], rulebook)
    situation = replace(request.situation, range=distance)
    question = Question(
        request.target, situation, assumed, False, request.charging, request.engaged
    )
    ranked = []
    for heading, loadouts in choices:
        judged = [each for each in loadouts if each.melee == melee]
        asked = replace(question, whole_unit=needs_whole_unit(judged))
        others = [each.name for each in loadouts if each.melee != melee]
        ranked.append(Ranked(heading, asked.whole_unit, compare(judged, asked, rulebook), others))
    return Survey(question, shapes, compare([armed], question, rulebook)[0], ranked)


def _offers(loadouts: list[Loadout], melee: bool) -> bool:
    """A choice of one gun and some melee weapons is a matter for melee."""
    if melee:
        return any(each.melee for each in loadouts)
    return len({each.arming for each in loadouts if each.firers or each.unreadable_guns}) > 1
