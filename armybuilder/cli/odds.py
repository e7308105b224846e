"""`armybuilder odds`: a unit's shooting or melee, its weapon options compared, or a match-up."""

import json
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from armybuilder.cli.console import DataOption, given_data, say
from armybuilder.files.errors import InputError, closest_is

if TYPE_CHECKING:
    from armybuilder.app.opening import OpenedList
    from armybuilder.catalogue.catalogue import Catalogue
    from armybuilder.engine import Report, UnitView
    from armybuilder.odds.rulebook import Rulebook

_OF_A_SHOT = ("moved", "unseen", "cover", "facing", "marker", "template")
_OF_A_COMBAT = ("engaged", "target_engaged")
_OF_ONE_TARGET = ("target", "choice", "distance", "status", "target_status", "disordered")


class Facing(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


def odds(
    context: typer.Context,
    unit: Annotated[
        str,
        typer.Argument(
            help='The unit that attacks, such as "Fire Support Troop". With --list and --against, '
            "leave it out for the whole army.",
            show_default=False,
        ),
    ] = "",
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
            "--range",
            metavar="N",
            min=1,
            help="In inches, of the shot or the charge; by default every option reaches.",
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
    melee: Annotated[
        bool, typer.Option("--melee", help="Blows and a whole round of Combat, not shooting.")
    ] = False,
    charging: Annotated[
        bool, typer.Option("--charge", help="As --melee, after a charge, and with its chance.")
    ] = False,
    disordered: Annotated[
        bool, typer.Option("--disordered", help="As --charge, but Disordered.")
    ] = False,
    engaged: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Models of the unit that can strike.")
    ] = None,
    target_engaged: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Models of the target that can strike.")
    ] = None,
    status: Annotated[str, typer.Option(metavar="NAME", help="The unit's, such as Stunned.")] = "",
    target_status: Annotated[str, typer.Option(metavar="NAME", help="The target's.")] = "",
    against: Annotated[
        Path | None,
        typer.Option(metavar="LIST", help="Against every unit of this list, and theirs in return."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Exact odds for a unit's shooting or melee, with its weapon options compared."""
    from armybuilder.cli import odds_fights, odds_output
    from armybuilder.odds.army.survey import Request, survey
    from armybuilder.odds.army.units import find_target, resized
    from armybuilder.odds.loading import load_rulebook
    from armybuilder.odds.profiles import Side, Situation
    from armybuilder.present.odds.round import round_of

    charging |= disordered
    melee |= charging
    if against:
        _refuse(context, (*_OF_A_SHOT, *_OF_A_COMBAT, *_OF_ONE_TARGET), "with --against")
    else:
        _refuse(context, *((_OF_A_SHOT, "in melee") if melee else (_OF_A_COMBAT, "in shooting")))
    if not unit and not (against and army_list and not models):
        raise InputError("name a unit, or give --list and --against for a whole army")
    rulebook = load_rulebook()
    if unit:
        report, attacker = _unit(unit, army_list, data)
        if models:
            report, attacker = resized(report, attacker, models)
    if against:
        mine, only = (report, attacker) if unit else (_opened(army_list, data).report, None)
        say(odds_fights.matchup(mine, only, _opened(against, data), rulebook, as_json))
        return
    statuses = _statuses(status, rulebook)
    foe = find_target(report.catalogue, target, rulebook, _installed())
    if target_status:
        foe = replace(foe, statuses=_statuses(target_status, rulebook))
    situation = Situation(
        stationary=not moved,
        in_sight=not unseen,
        cover=cover,
        facing=facing.value,
        firer_statuses=statuses,
    )
    impetus = charging and not disordered
    request = Request(foe, situation, distance, marker, template, choice, melee, impetus, engaged)
    found = survey(report, attacker, request, rulebook)
    keys, sections = odds_output.as_json(found, rulebook), [odds_output.as_text(found, rulebook)]
    if melee and (body := found.as_armed.loadout.body):
        side = Side(replace(body, statuses=statuses), charging, disordered, engaged)
        fought = round_of(side, Side(foe, engaged=target_engaged), rulebook)
        keys |= {"range": distance, "round": odds_fights.round_json(fought)}
        sections.append(odds_fights.round_text(fought))
        if charging:
            keys["charge"], text = odds_fights.charges(side, distance, rulebook)
            sections.append(text)
    say(json.dumps(keys, indent=2) if as_json else "\n\n".join(sections))


def _refuse(context: typer.Context, names: tuple[str, ...], where: str) -> None:
    """An option that would change nothing is a mistake, and is not passed over."""
    for option in context.command.params:
        if option.name in names and context.params[option.name] != option.default:
            raise InputError(f"{option.opts[0]} has no effect {where}")


def _statuses(name: str, rulebook: "Rulebook") -> tuple[str, ...]:
    known = rulebook.statuses.all
    found = tuple(status for status in known if status.casefold() == name.strip().casefold())
    if name and not found:
        raise InputError(f'there is no Status "{name}"; use {", ".join(known)}')
    return found


def _installed() -> Iterator["Catalogue"]:
    from armybuilder.app.data.targets import target_sources

    yield from (load() for _, load in target_sources())


def _opened(army_list: Path | None, data: Path | None) -> "OpenedList":
    from armybuilder.app.opening import open_list

    assert army_list
    return open_list(army_list, given_data(data))


def _unit(name: str, army_list: Path | None, data: Path | None) -> tuple["Report", "UnitView"]:
    from armybuilder.app.data.game_data import bundled_data
    from armybuilder.odds.army.units import fielded, find_unit

    if army_list is None:
        catalogue = given_data(data) or bundled_data()
        return fielded(catalogue, find_unit(catalogue, name))
    report = _opened(army_list, data).report
    named = [(unit.custom_name, unit) for unit in report.units if unit.custom_name]
    named += [(unit.name, unit) for unit in report.units]
    for known, unit in named:
        if known.casefold() == name.strip().casefold():
            return report, unit
    advice = closest_is(name, [known for known, _ in named])
    raise InputError(f'the list has no unit "{name}"{advice}', army_list)
