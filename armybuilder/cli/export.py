"""`armybuilder export`, `card` and `convert`: the commands that write a file."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import structs

from armybuilder.cli.console import (
    DataOption,
    EventOption,
    complain,
    given_data,
    given_event,
    given_lists,
    say,
)
from armybuilder.files.errors import InputError
from armybuilder.outputs.pdf.options import (
    Backs,
    CardSize,
    Layout,
    Paper,
    PrintOptions,
    default_paper,
)
from armybuilder.outputs.text.styles import Style

if TYPE_CHECKING:
    from armybuilder.app.opening import OpenedList
    from armybuilder.engine import Report

_INCOMPLETE = 1

_List = Annotated[Path, typer.Argument(metavar="LIST", help="Any file that `check` reads.")]
_Out = Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="The file to write.")]
_Paper = Annotated[
    Paper | None, typer.Option(case_sensitive=False, help="By default, that of your country.")
]
_LargePrint = Annotated[bool, typer.Option("--large-print", help="Larger type, reflowed.")]
_InkSaving = Annotated[bool, typer.Option("--ink-saving", help="No fills or colour.")]
_CardSize = Annotated[CardSize, typer.Option(case_sensitive=False, help="For cards.")]
_Backs = Annotated[Backs, typer.Option(case_sensitive=False, help="For cards.")]


def export(
    lists: Annotated[list[Path], typer.Argument(metavar="LIST", help="Files or folders.")],
    out: _Out,
    data: DataOption = None,
    event: EventOption = None,
    layout: Annotated[Layout, typer.Option(case_sensitive=False, help="Of a PDF.")] = Layout.ROSTER,
    style: Annotated[
        Style | None, typer.Option(case_sensitive=False, help="Of text. By default, full.")
    ] = None,
    paper: _Paper = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Stop a roster after the part to hand in.")
    ] = False,
    large_print: _LargePrint = False,
    ink_saving: _InkSaving = False,
    card_size: _CardSize = CardSize.TAROT,
    backs: _Backs = Backs.NONE,
    unit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Cards for this unit only. May be repeated."),
    ] = None,
    changed_since: Annotated[
        Path | None,
        typer.Option(metavar="LIST", help="Only the cards that differ from this earlier list's."),
    ] = None,
) -> None:
    """Write a list as .pdf, .html (for a phone), .txt, .md, .army, .ros or .rosz.

    Several lists make one PDF with a page of contents. Exits with 1 if anything is left out.
    """
    if (unit or changed_since) and layout is not Layout.CARDS:
        flag = "--unit" if unit else "--changed-since"
        raise typer.BadParameter("it needs --layout cards", param_hint=flag)
    options = PrintOptions(
        layout=layout,
        paper=paper or default_paper(),
        summary=summary,
        large_print=large_print,
        ink_saving=ink_saving,
        card_size=card_size,
        backs=backs,
    )
    files = given_lists(lists, event, out)
    if files[1:] or lists[0].is_dir():
        from armybuilder.cli.binding import export_several

        raise typer.Exit(0 if export_several(files, out, data, event, options) else _INCOMPLETE)
    opened = _opened(files[0], out, data, event)
    wanted = _unit_ids(opened.report, unit or [])
    if changed_since:
        from armybuilder.app.reprinting import cards_changed_since

        changed = cards_changed_since(opened.report, changed_since)
        if not (wanted := tuple(each for each in changed if each in (wanted or changed))):
            say(f"No card has changed since {changed_since}, so nothing was written")
            return
    options = replace(options, selected_units=wanted)
    _write(opened.report, out, opened.losses, options, style)


def card(
    names: Annotated[list[str], typer.Argument(metavar="UNIT", help="Names of datasheets.")],
    out: _Out,
    data: DataOption = None,
    paper: _Paper = None,
    large_print: _LargePrint = False,
    ink_saving: _InkSaving = False,
    card_size: _CardSize = CardSize.TAROT,
    backs: _Backs = Backs.NONE,
) -> None:
    """Print datasheets as cards, without making a list."""
    from armybuilder.app.data.game_data import bundled_data
    from armybuilder.outputs.pdf.rendering import render_datasheets
    from armybuilder.storage.saving import replace_file

    if out.suffix.lower() != ".pdf":
        raise InputError("cards are written as a PDF, so its ending should be .pdf", out)
    options = PrintOptions(
        paper=paper or default_paper(),
        large_print=large_print,
        ink_saving=ink_saving,
        card_size=card_size,
        backs=backs,
    )
    printout = render_datasheets(given_data(data) or bundled_data(), names, options)
    _warn((*printout.warnings, *replace_file(out, printout.data)))
    say(f"Wrote {out}")


def convert(
    army_list: _List,
    out: _Out,
    data: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="The community data; by default, the newest installed."),
    ] = None,
) -> None:
    """Move a list's Militia to community data, or back. Allies stay as they are.

    Exits with 1 if the file leaves out part of the list.
    """
    from armybuilder.app.converting import Converted, has_our_militia, to_community, to_datasheets
    from armybuilder.app.data.list_data import missing_data
    from armybuilder.app.exporting import export_ending
    from armybuilder.app.opening import open_list

    export_ending(out)
    community = given_data(data)
    try:
        opened = open_list(army_list)
    except InputError:
        if community is None:
            raise
        opened = None
    # A roster or an ally that could only be read by its names is better read on the data given.
    if opened is None or (community and (opened.by_names or missing_data(opened.report))):
        opened = open_list(army_list, community)
    if opened.by_names:
        converted = Converted(opened.report)
    elif has_our_militia(opened.report):
        converted = to_community(opened.report, community)
    else:
        converted = to_datasheets(opened.report)
    _warn_of_reading(opened)
    _warn((*converted.changes, *converted.prices))
    _write(converted.report, out, (*opened.losses, *converted.left_out))


def _opened(army_list: Path, out: Path, data: Path | None, event: Path | None) -> "OpenedList":
    from armybuilder.app.data.list_data import at_event
    from armybuilder.app.exporting import export_ending
    from armybuilder.app.opening import open_list

    export_ending(out)
    catalogue = given_data(data)
    if rules := given_event(event, catalogue):
        opened = open_list(army_list, rules.data, newest=True)
        opened = structs.replace(opened, report=at_event(opened.report, rules.event, rules.data))
    else:
        opened = open_list(army_list, catalogue)
    _warn_of_reading(opened)
    return opened


def _write(
    report: "Report",
    out: Path,
    lost: tuple[str, ...],
    options: PrintOptions | None = None,
    style: Style | None = None,
) -> None:
    from armybuilder.app.exporting import export_list
    from armybuilder.catalogue.numbers import show_number

    written = export_list(report, out, options, style)
    left_out = (*lost, *written.left_out)
    _warn((*left_out, *written.notes))
    figures = f"{written.report.verdict}, {show_number(written.report.points)} points"
    say(f"Wrote {out}: {figures}{'; part of the list was left out' if left_out else ''}")
    if left_out:
        raise typer.Exit(_INCOMPLETE)


def _warn_of_reading(opened: "OpenedList") -> None:
    _warn(tuple(note for note in opened.notes if note not in opened.losses))


def _warn(warnings: tuple[str, ...]) -> None:
    for warning in warnings:
        complain(f"Note: {warning}")


def _unit_ids(report: "Report", names: list[str]) -> tuple[int, ...]:
    from armybuilder.app.names import named
    from armybuilder.present.names import unit_labels

    labels = unit_labels(report)
    ids: dict[int, None] = {}
    for name in names:
        units = [
            u
            for u in report.units
            if name.casefold() in {labels[u.id].casefold(), u.custom_name.casefold()} - {""}
        ]
        if not units:
            kind = named(name, report.units, "a unit of this list").name
            units = [unit for unit in report.units if unit.name == kind]
        ids.update(dict.fromkeys(unit.id for unit in units))
    return tuple(ids)
