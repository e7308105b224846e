"""The strip under a sheet: what the option under the pointer or focus would do, else the price."""

from collections.abc import Sequence
from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Problem, Severity, UnitView
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.labels import ElidedLabel, IconLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.present.rows import Tone
from armybuilder.present.sheet.preview import Preview

_DETAIL_LINES = 2
_LONGEST_ACTION = 48


class Footer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline = ElidedLabel(style="small")
        self.detail = Label(style="small", wrap=True)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.detail.setMinimumWidth(1)
        # Of one height, so that the sheet above it never moves.
        self.detail.setFixedHeight(self.detail.fontMetrics().height() * _DETAIL_LINES + 1)
        self._icon = IconLabel("info", size=14)
        second = row(column(self._icon, STRETCH), self.detail, spacing=6, grow=self.detail)
        margins = (Space.L, 6, Space.L, Space.XS)
        self.setLayout(column(self.headline, second, spacing=2, margins=margins))

    def show_unit(self, unit: UnitView, problems: Sequence[Problem]) -> None:
        self.headline.setText(_sum(unit))
        self.headline.set_tone("muted")
        if problems:
            grave = problems[0].severity is Severity.ERROR
            self._say(
                _first_of(problems), *(("error", "danger") if grave else ("warning", "warning"))
            )
        else:
            self._say("Point at an option to see what it would do.", "info", "muted")

    def show_preview(self, action: str, preview: Preview, keys: str) -> None:
        """`keys` says how to work the control, when there is nothing graver to say."""
        crowded_out = preview.changes if preview.caused or preview.mended else ()
        # The price must not be what is cut short.
        action = shorten(action, _LONGEST_ACTION, placeholder="…")
        self.headline.setText(" · ".join([f"{action}: {preview.points}", *crowded_out]))
        self.headline.set_tone("text")
        if preview.caused:
            self._say(f"New problem: {_first_of(preview.caused)}", "error", "danger")
        elif preview.mended:
            self._say(f"Mends: {_first_of(preview.mended)}", "legal", "good")
        else:
            changes = "".join(f"{change}. " for change in preview.changes)
            self._say(f"{changes}No new problem. {keys}".strip(), "legal", "muted")

    def _say(self, text: str, icon: str, tone: Tone) -> None:
        self.detail.setText(text)
        self.detail.set_tone(tone)
        self._icon.set_icon(icon, tone)


def _sum(unit: UnitView) -> str:
    """ "120 pts = 50 base + 3 × 20 Autocannon + 10 Militia vox" """
    parts = [str(part) if part.path else f"{show_number(part.points)} base" for part in unit.parts]
    if not any(part.path for part in unit.parts):
        return f"{show_number(unit.points)} pts, with no paid upgrades" if unit.points else ""
    return f"{show_number(unit.points)} pts = {' + '.join(parts)}"


def _first_of(problems: Sequence[Problem]) -> str:
    more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
    return problems[0].message + more
