"""The strip under a sheet: what the option under the pointer or focus would do, else the price."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.labels import ElidedLabel, IconLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.present.sheet.summary import Footnote

_DETAIL_LINES = 2


class Footer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline = ElidedLabel(style="small", tone="muted")
        self.detail = Label(style="small", tone="muted", wrap=True)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.detail.setMinimumWidth(1)
        self.detail.setFixedHeight(self.detail.fontMetrics().height() * _DETAIL_LINES + 1)
        self._icon = IconLabel("info", size=14)
        second = row(column(self._icon, STRETCH), self.detail, spacing=6, grow=self.detail)
        margins = (Space.L, 6, Space.L, Space.XS)
        self.setLayout(column(self.headline, second, spacing=2, margins=margins))
        # Of one height, so that the sheet above it never moves.
        self.setFixedHeight(self.sizeHint().height())

    def show_note(self, note: Footnote) -> None:
        self.headline.setText(note.headline)
        self.headline.set_tone(note.headline_tone)
        self.detail.setText(note.detail)
        self.detail.set_tone(note.tone)
        self._icon.set_icon(note.icon, note.tone)
