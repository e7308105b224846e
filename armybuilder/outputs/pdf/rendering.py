"""The two ways in. Each imports its layout on use, since ReportLab is slow to load."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from armybuilder.outputs.pdf.options import Layout, PrintOptions, Printout

if TYPE_CHECKING:
    from armybuilder.catalogue.catalogue import Catalogue
    from armybuilder.engine import Report


def render(report: Report, options: PrintOptions | None = None) -> Printout:
    """The same list, data and options always give the same bytes."""
    from armybuilder.outputs.pdf.layouts.choosing import print_list

    options = options or PrintOptions()
    printout = print_list(report, options)
    if options.layout is Layout.CARDS:
        return printout
    from armybuilder.formats.attached import with_list
    from armybuilder.outputs.text.writing import text_as_printed

    return replace(printout, data=with_list(printout.data, text_as_printed(report)))


def render_datasheets(
    catalogue: Catalogue,
    names: Sequence[str],
    options: PrintOptions | None = None,
    faction_id: str | None = None,
) -> Printout:
    """Cards for units as they come, with no list. InputError if the data has no such unit."""
    from armybuilder.outputs.pdf.layouts.choosing import print_datasheets

    return print_datasheets(catalogue, names, options or PrintOptions(), faction_id)
