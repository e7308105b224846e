"""The two ways in. Each imports its layout on use, since ReportLab is slow to load."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from armybuilder.outputs.pdf.options import PrintOptions, Printout

if TYPE_CHECKING:
    from armybuilder.catalogue.catalogue import Catalogue
    from armybuilder.engine import Report


def render(report: Report, options: PrintOptions | None = None) -> Printout:
    """The same list, data and options always give the same bytes."""
    from armybuilder.outputs.pdf.layouts.choosing import print_list

    return print_list(report, options or PrintOptions())


def render_datasheets(
    catalogue: Catalogue,
    names: Sequence[str],
    options: PrintOptions | None = None,
    faction_id: str | None = None,
) -> Printout:
    """Cards for units as they come, with no list. InputError if the data has no such unit."""
    from armybuilder.outputs.pdf.layouts.choosing import print_datasheets

    return print_datasheets(catalogue, names, options or PrintOptions(), faction_id)
