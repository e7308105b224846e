"""Picks the layout that the options ask for."""

import threading
from collections.abc import Sequence

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report
from armybuilder.outputs.pdf.layouts.cards.deck import datasheet_cards, list_cards
from armybuilder.outputs.pdf.layouts.pack import pack
from armybuilder.outputs.pdf.layouts.roster import roster
from armybuilder.outputs.pdf.options import Layout, PrintOptions, Printout
from armybuilder.present.datasheets import units_as_they_come

_LAYOUTS = {Layout.ROSTER: roster, Layout.PACK: pack, Layout.CARDS: list_cards}
# ReportLab's fonts are shared, and keep their place in the font file while being embedded.
_ONE_AT_A_TIME = threading.Lock()


def print_list(report: Report, options: PrintOptions) -> Printout:
    with _ONE_AT_A_TIME:
        return _LAYOUTS[options.layout](report, options)


def print_datasheets(
    catalogue: Catalogue, names: Sequence[str], options: PrintOptions, faction_id: str | None
) -> Printout:
    units = units_as_they_come(catalogue, names, faction_id)
    with _ONE_AT_A_TIME:
        return datasheet_cards(catalogue, units, options)
