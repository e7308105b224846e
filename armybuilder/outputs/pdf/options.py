"""What to print and how. Light enough to import for a command's flags."""

import locale
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from armybuilder.outputs.pdf.typeset.marks import Placed


class Layout(StrEnum):
    ROSTER = "roster"
    PACK = "pack"
    CARDS = "cards"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class CardSize(StrEnum):
    POKER = "poker"
    TAROT = "tarot"
    A5 = "a5"


class Backs(StrEnum):
    NONE = "none"
    FOLD = "fold"  # Beside the front, on the same side of the sheet.
    DUPLEX = "duplex"  # On the next page, for a printer that turns the sheet on its long edge.


_LETTER_TERRITORIES = frozenset(
    ["US", "CA", "MX", "PH", "PR", "CL", "CO", "VE", "CR", "GT", "NI", "PA", "SV", "BZ", "DO"]
)
# Windows spells its locales out: "English_United States".
_WINDOWS_TERRITORIES = {"United States": "US", "Canada": "CA", "Mexico": "MX", "Philippines": "PH"}


def _paper_for(locale_name: str) -> Paper:
    """The usual paper where a locale such as "en_US.UTF-8" is used."""
    named = re.search(r"[_-]([A-Za-z ]+)(?:[.@].*)?$", locale_name)
    territory = _WINDOWS_TERRITORIES.get(named[1], named[1]) if named else ""
    return Paper.LETTER if territory in _LETTER_TERRITORIES else Paper.A4


def default_paper(system_locale: str = "") -> Paper:
    """By the environment's locale, or else by `system_locale`, or else by Python's."""
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        if name := os.environ.get(variable):
            return _paper_for(name)
    return _paper_for(system_locale or locale.setlocale(locale.LC_CTYPE))


@dataclass(frozen=True, slots=True, kw_only=True)
class PrintOptions:
    layout: Layout = Layout.ROSTER
    paper: Paper = field(default_factory=default_paper)
    summary: bool = False  # The roster stops after the part that is handed in.
    large_print: bool = False
    ink_saving: bool = False
    card_size: CardSize = CardSize.TAROT
    backs: Backs = Backs.NONE
    selected_units: tuple[int, ...] = ()  # Ids of the units to make cards for; none means all.


@dataclass(frozen=True, slots=True)
class Printout:
    data: bytes  # A PDF file.
    page_count: int
    warnings: tuple[str, ...] = ()
    page_size: tuple[float, float] = (0, 0)  # In points.
    drawing: "Sequence[Sequence[Placed]]" = field(default=(), compare=False)  # For a printer.
