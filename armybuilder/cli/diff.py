"""`armybuilder diff`: what changed from one list to another."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from armybuilder.cli.console import DataOption, EventOption, complain, given_data, given_event, say

if TYPE_CHECKING:
    from armybuilder.present.comparing.difference import Difference

_DIFFERENT = 1


def diff(
    before: Annotated[Path, typer.Argument(metavar="A", help="Any file that `check` reads.")],
    after: Annotated[Path, typer.Argument(metavar="B", help="Another, in any format.")],
    data: DataOption = None,
    event: EventOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one object.")] = False,
) -> None:
    """Show how two lists differ in units, options, points and verdict.

    Exits with 0 if they are the same, 1 if not, and 2 if either is unreadable.
    """
    import json

    from armybuilder.app.batch.checking import check_list
    from armybuilder.engine import Source
    from armybuilder.present.comparing.difference import difference

    catalogue = given_data(data)
    rules = given_event(event, catalogue)
    snapshots = []
    for file in (before, after):
        result = check_list(file, catalogue, rules=rules)
        if result.error:
            raise result.error
        for problem in result.problems:
            if problem.source is Source.FILE:
                complain(f"Note: {file}: {problem.message}")
        snapshots.append(result.snapshot())
    found = difference(*snapshots)
    if as_json:
        say(json.dumps(_as_object(found, before, after), indent=2))
    else:
        say(found.headline)
        for change in found.army:
            say(f"  {change}")
        for unit in found.units:
            say(f"  {unit.fate.capitalize()}: {unit.name}, {unit.points} points")
            for detail in unit.details:
                say(f"    {detail}")
    if found:
        raise typer.Exit(_DIFFERENT)


def _as_object(found: "Difference", before: Path, after: Path) -> dict[str, Any]:
    from dataclasses import asdict

    from armybuilder.cli.check_json import json_number

    sides = {"before": (before, found.before), "after": (after, found.after)}
    return {
        "same": not found,
        **{
            side: {
                "file": str(file),
                "name": shot.name,
                "points": json_number(shot.points),
                "verdict": shot.verdict,
                "fingerprint": shot.fingerprint,
            }
            for side, (file, shot) in sides.items()
        },
        "army": [asdict(change) for change in found.army],
        "units": [
            {
                "name": change.unit.name,
                "change": change.fate,
                **{
                    side: unit
                    and {"detachment": unit.detachment, "points": json_number(unit.points)}
                    for side, unit in (("before", change.before), ("after", change.after))
                },
                "options": [asdict(option) for option in change.options],
            }
            for change in found.units
        ],
    }
