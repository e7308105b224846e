"""`armybuilder odds`: a unit's shooting at a target, and its weapon options compared."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from armybuilder.cli.console import DataOption, given_data, say
from armybuilder.files.errors import InputError, nearest

if TYPE_CHECKING:
    from armybuilder.engine import Report, UnitView


class Facing(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


def odds(
    unit: Annotated[str, typer.Argument(help='The unit that fires, such as "Fire Support Troop".')],
    target: Annotated[
        str,
        typer.Option(
            metavar="TEXT",
            help="A preset (legionaries, terminators, levy, dreadnought, light-armour, "
            'heavy-armour, flyer), a unit\'s name, or values: "models=10, T=4, W=1, SAV=3+".',
        ),
    ] = "legionaries",
    army_list: Annotated[
        Path | None,
        typer.Option("--list", metavar="FILE", help="Take the unit as it is in this list."),
    ] = None,
    data: DataOption = None,
    models: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=100, help="The unit's size.")
    ] = None,
    choice: Annotated[
        str,
        typer.Option(
            metavar="TEXT", help="Compare only the weapon choices with this in their heading."
        ),
    ] = "",
    distance: Annotated[
        int | None,
        typer.Option(
            "--range", metavar="N", min=1, help="In inches; by default every option reaches."
        ),
    ] = None,
    moved: Annotated[bool, typer.Option("--moved", help="The firers moved.")] = False,
    unseen: Annotated[bool, typer.Option("--unseen", help="The target is out of sight.")] = False,
    cover: Annotated[
        int | None, typer.Option(metavar="N", min=2, max=6, help="Cover save: 5 is 5+.")
    ] = None,
    facing: Annotated[Facing, typer.Option(help="Of a vehicle target.")] = Facing.FRONT,
    marker: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=100, help="Models under a blast marker.")
    ] = None,
    template: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=100, help="Models under each template.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Exact odds for a unit's shooting, with its weapon options compared."""
    from armybuilder.cli import odds_output
    from armybuilder.odds.army.survey import Request, survey
    from armybuilder.odds.army.units import find_target, resized
    from armybuilder.odds.loading import load_rulebook
    from armybuilder.odds.profiles import Situation

    rulebook = load_rulebook()
    report, firers = _firers(unit, army_list, data)
    if models:
        report, firers = resized(report, firers, models)
    situation = Situation(
        stationary=not moved, in_sight=not unseen, cover=cover, facing=facing.value
    )
    shot_at = find_target(report.catalogue, target, rulebook)
    request = Request(shot_at, situation, distance, marker, template, choice)
    found = survey(report, firers, request, rulebook)
    if as_json:
        say(json.dumps(odds_output.as_json(found, rulebook), indent=2))
    else:
        say(odds_output.as_text(found, rulebook))


def _firers(name: str, army_list: Path | None, data: Path | None) -> tuple["Report", "UnitView"]:
    from armybuilder.app.game_data import bundled_data
    from armybuilder.app.opening import open_list
    from armybuilder.odds.army.units import fielded, find_unit

    catalogue = given_data(data)
    if army_list is None:
        catalogue = catalogue or bundled_data()
        return fielded(catalogue, find_unit(catalogue, name))
    report = open_list(army_list, catalogue).report
    named = [(unit.custom_name, unit) for unit in report.units if unit.custom_name]
    named += [(unit.name, unit) for unit in report.units]
    for known, unit in named:
        if known.casefold() == name.strip().casefold():
            return report, unit
    guess = nearest(name, [known for known, _ in named])
    advice = f'; closest is "{guess}"' if guess else ""
    raise InputError(f'the list has no unit "{name}"{advice}', army_list)
