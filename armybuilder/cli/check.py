"""`armybuilder check`: the verdict on one list, or one table for many."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from armybuilder.cli.console import (
    FAILED,
    DataOption,
    EventOption,
    complain,
    explained,
    given_data,
    given_event,
    given_lists,
    say,
    show_progress,
    table,
)
from armybuilder.files.errors import InputError

if TYPE_CHECKING:
    from armybuilder.app.batch.checking import CheckedList
    from armybuilder.catalogue.numbers import Number

_NOT_LEGAL = 1


def _points(text: str) -> int:
    from armybuilder.formats.text.figures import parse_amount

    points = parse_amount(text)
    if not isinstance(points, int) or points < 0:
        raise typer.BadParameter("it should be a whole number of points, such as 3000")
    return points


def check(
    lists: Annotated[list[Path], typer.Argument(metavar="LIST", help="Files or folders.")],
    data: DataOption = None,
    limit: Annotated[
        int | None,
        typer.Option(
            parser=_points, metavar="N", help="A points limit in place of each list's own."
        ),
    ] = None,
    event: EventOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one object a list.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print one row a list.")] = False,
    out: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT.csv", help="Write those rows for Excel."),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show how each price, stat and unlock comes about.")
    ] = False,
) -> None:
    """Check lists: .army, text, .ros, .rosz or New Recruit's JSON.

    Exits with 0 if all are legal, 1 if any is illegal or unchecked, and 2 if any is unreadable
    or the event has a mistake.
    """
    from armybuilder.app.batch.checking import UNREADABLE
    from armybuilder.app.batch.table import write_csv

    if as_csv and (as_json or explain):
        raise typer.BadParameter("it cannot go with --json or --explain", param_hint="--csv")
    if out and out.suffix.lower() != ".csv":
        raise typer.BadParameter("its ending should be .csv", param_hint="--output")
    files = given_lists(lists, out, event)
    rows: list[CheckedList] = []
    checked, is_sound = _checked(files, data, event, limit, for_a_script=as_json or as_csv)

    def results() -> Iterator["CheckedList"]:
        for result in checked:
            rows.append(result.without_report())
            yield _with_advice(result)

    if as_json:
        _print_json(results(), explain)
    elif as_csv and not out:
        _print_csv(results())
    elif explain or not (files[1:] or lists[0].is_dir()):
        for index, result in enumerate(results()):
            _print_one(result, explain, after_another=index > 0)
    else:
        _print_table([result.without_report() for result in results()])
        counts = sorted(Counter(row.verdict for row in rows).items())
        say(", ".join(f"{count} {verdict}" for verdict, count in counts))
    if out:
        for note in write_csv(rows, out):
            complain(f"Note: {note}")
        complain(f"Wrote {out}")
    verdicts = {row.verdict for row in rows}
    if UNREADABLE in verdicts or not is_sound:
        raise typer.Exit(FAILED)
    if verdicts != {"legal"}:
        raise typer.Exit(_NOT_LEGAL)


def _with_advice(result: "CheckedList") -> "CheckedList":
    if result.error is None:
        return result
    return replace(result, problems=(replace(result.problems[0], message=explained(result.error)),))


def _checked(
    files: list[Path], data: Path | None, event: Path | None, limit: int | None, for_a_script: bool
) -> tuple[Iterable["CheckedList"], bool]:
    """With whether the event, if there is one, is free of mistakes."""
    from armybuilder.app.batch.checking import check_lists, unreadable, with_teams

    try:
        catalogue = given_data(data) if data or not event else None
        rules = given_event(event, catalogue)
    except InputError as error:
        if not for_a_script:
            raise
        complain(explained(error))
        return [unreadable(file, error) for file in files], False
    results = check_lists(files, catalogue, limit, _progress if files[1:] else None, rules=rules)
    if rules is None:
        return results, True
    if limit is not None and rules.event.points not in (None, limit):
        raise typer.BadParameter("the event sets the points", param_hint="--limit")
    return with_teams(results, rules.file), not rules.event.mistakes


def _progress(done: int, total: int) -> None:
    show_progress(f"Checked {done} of {total}" if done < total else "")


def _print_json(results: Iterator["CheckedList"], explain: bool) -> None:
    import json

    from armybuilder.cli.check_json import as_object

    say(json.dumps([as_object(result, explain) for result in results], indent=2))


def _print_csv(results: Iterator["CheckedList"]) -> None:
    from armybuilder.app.batch.table import checks_as_csv

    say(checks_as_csv(results).removesuffix("\n"))


def _print_one(result: "CheckedList", explain: bool, after_another: bool) -> None:
    from armybuilder.cli.explaining import explanation

    if result.report is None:
        complain(result.problems[0].message)
        return
    if after_another:
        say()
    limit = f" of {_figure(result.limit)}" if result.limit is not None else ""
    verdict = f"{result.verdict} for {result.event}" if result.event else result.verdict
    say(f"{result.name or result.file}: {verdict}, {_figure(result.points)}{limit} points")
    for line in _findings(result):
        say(f"  {line}")
    say(f"  data: {result.data}")
    for line in explanation(result.report) if explain else ():
        say(line)


def _print_table(results: list["CheckedList"]) -> None:
    rows = [("File", "Faction", "Claimed", "Points", "Limit", "Verdict", "Problems")]
    rows += [
        (
            str(result.file),
            result.faction,
            *(_figure(result.claimed), _figure(result.points), _figure(result.limit)),
            result.verdict,
            str(len(result.problems) or ""),
        )
        for result in results
    ]
    for line in table(rows, right=(2, 3, 4, 6)):
        say(line)
    for result in results:
        if findings := _findings(result):
            say(f"\n{result.file}")
            for line in findings:
                say(f"  {line}")
    say()
    for label, named in (
        ("Event", (r.event for r in results)),
        ("Data", (r.data for r in results)),
    ):
        if names := dict.fromkeys(filter(None, "; ".join(named).split("; "))):
            say(f"{label}: {'; '.join(names)}")


def _findings(result: "CheckedList") -> list[str]:
    problems = (f"{each.severity}: {each.message}" for each in (*result.problems, *result.hints))
    return [*problems, *(f"note: {note}" for note in result.notes)]


def _figure(number: "Number | None") -> str:
    from armybuilder.catalogue.numbers import show_number

    return "" if number is None else show_number(number)
