"""Picks the layout that the options ask for."""

import threading
from collections.abc import Iterable, Sequence

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report
from armybuilder.outputs.pdf.layouts.binder import binder
from armybuilder.outputs.pdf.layouts.cards.deck import cards
from armybuilder.outputs.pdf.layouts.pack import pack
from armybuilder.outputs.pdf.layouts.roster import roster
from armybuilder.outputs.pdf.options import Layout, PrintOptions, Printout
from armybuilder.present.play.binder import Enclosure
from armybuilder.present.play.deck import datasheet_deck, list_deck

_BOOKLETS = {Layout.ROSTER: roster, Layout.PACK: pack}
# ReportLab's fonts are shared, and keep their place in the font file while being embedded.
_ONE_AT_A_TIME = threading.Lock()


def print_list(report: Report, options: PrintOptions) -> Printout:
    with _ONE_AT_A_TIME:
        if options.layout is Layout.CARDS:
            return cards(list_deck(report, options.selected_units), options)
        return _BOOKLETS[options.layout](report, options).printout()


def print_binder(
    title: str, about: str, enclosures: Iterable[Enclosure], options: PrintOptions
) -> Printout:
    """Of rosters or play packs. Each list is let go once it has been laid out."""
    booklet = _BOOKLETS[options.layout]
    with _ONE_AT_A_TIME:
        return binder(
            title, about, enclosures, options, lambda each: booklet(each, options).pages()
        )


def print_datasheets(
    catalogue: Catalogue, names: Sequence[str], options: PrintOptions, faction_id: str | None
) -> Printout:
    deck = datasheet_deck(catalogue, names, faction_id)
    with _ONE_AT_A_TIME:
        return cards(deck, options)
