"""Which cards to print again."""

from pathlib import Path

from armybuilder.app.opening import open_list
from armybuilder.engine import Report
from armybuilder.files.errors import InputError
from armybuilder.present.play.deck import changed_cards


def cards_changed_since(report: Report, earlier: Path) -> list[int]:
    """`earlier` is read on its own data, since a change of data changes cards too."""
    try:
        printed = open_list(earlier)
    except InputError:
        printed = open_list(earlier, report.catalogue)
    return changed_cards(report, printed.report)
