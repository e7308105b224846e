"""What an event asks of its teams, which no single list can show."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from armybuilder.catalogue.english import listed
from armybuilder.catalogue.event import name_key
from armybuilder.engine import Severity

if TYPE_CHECKING:
    from armybuilder.sources.events.schema import EventFile, TeamTable


def team_of(player: str, file: "EventFile") -> "TeamTable | None":
    return next((t for t in file.teams if name_key(player) in map(name_key, t.players)), None)


def regrouped(file: "EventFile", player: str, team: str) -> "EventFile":
    """With the player in that team alone, or in none. A team that is left empty goes."""
    from armybuilder.sources.events.schema import checked_event

    teams = {
        each.name: [name for name in each.players if name_key(name) != name_key(player)]
        for each in file.teams
    }
    if team:
        team = next((name for name in teams if name_key(name) == name_key(team)), team)
        teams.setdefault(team, []).append(player)
    tables = [{"name": name, "players": players} for name, players in teams.items() if players]
    return checked_event(file.model_dump(by_alias=True) | {"teams": tables})


def team_faults(
    player: str, file: "EventFile", allegiances: Mapping[str, str]
) -> Iterator[tuple[Severity, str]]:
    """`allegiances` has that of each player who has entered, by the key of their name."""
    if (team := team_of(player, file)) is None:
        if file.team_size > 1:
            yield Severity.WARNING, f"Team: {player} is in no team yet."
        return
    sides = {name: side for name in team.players if (side := allegiances.get(name_key(name)))}
    if len({*sides.values()}) > 1:
        split = listed([f"{name} is {side}" for name, side in sides.items()], "and")
        yield Severity.ERROR, f"{team.name}: a team at {file.name} has one allegiance, but {split}."
    if file.team_size > 1 and (size := len(team.players)) != file.team_size:
        severity = Severity.ERROR if size > file.team_size else Severity.WARNING
        has = f"{file.team_size} players, but this one has {size}"
        yield severity, f"{team.name}: a team at {file.name} has {has}."
    if absent := [name for name in team.players if name_key(name) not in allegiances]:
        yield Severity.WARNING, f"{team.name}: there is no list from {listed(absent, 'and')} yet."
