"""The collection as the editor shows it. Without a file, nothing more of it is even imported."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from armybuilder.engine import Report, UnitView
from armybuilder.files.errors import InputError
from armybuilder.files.folders import collection_file
from armybuilder.present.rows import Row, remark
from armybuilder.storage.settings import Settings

if TYPE_CHECKING:
    from armybuilder.present.sheet.lines import Line
    from armybuilder.roster.collection import Collection

OWNED_ONLY = "owned_only"


class Shelf(NamedTuple):
    collection: "Collection" = ()
    owned_only: bool = False
    fault: str = ""  # Why the file cannot be read.

    def mark_offers(self, rows: Iterable[Row], report: Report) -> Iterable[Row]:
        if self.fault:
            yield remark("Your collection cannot be read. Tools > Collection says why.")
        if self.collection:
            from armybuilder.present.collection.marks import marked_offers

            rows = marked_offers(rows, report, self.collection, self.owned_only)
        yield from rows

    def mark_lines(
        self, lines: Iterable["Line"], report: Report, unit: UnitView
    ) -> Iterable["Line"]:
        if not self.collection:
            return lines
        from armybuilder.present.collection.marks import marked_lines

        return marked_lines(lines, report, unit, self.collection, self.owned_only)


def shelf() -> Shelf:
    """As it now is on disk."""
    if not os.path.lexists(collection_file()):
        return Shelf()
    from armybuilder.storage.collection import load_collection

    try:
        return Shelf(load_collection(), Settings().get(OWNED_ONLY, False))
    except InputError as error:
        return Shelf(fault=str(error))
