"""The strip above the panes: name, army-wide choices, points, limit and verdict."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from armybuilder.app.commands import COMMANDS
from armybuilder.app.document import Document
from armybuilder.engine import Report, edits
from armybuilder.gui import theme
from armybuilder.gui.editor.choices.pickers import FIELD_HEIGHT, SettingPickers, paint_box
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.commands import run_command, tooltip
from armybuilder.gui.widgets.fields import LimitField, TextField
from armybuilder.gui.widgets.labels import ElidedLabel, IconLabel, Label, plain_tooltip
from armybuilder.gui.widgets.layouts import Card, column, row
from armybuilder.gui.widgets.rows.delegate import draw_text
from armybuilder.gui.widgets.typing import Typing
from armybuilder.present.editor.choices import picks_of
from armybuilder.present.editor.header import (
    Badge,
    Meter,
    Share,
    badge_of,
    grounds_of,
    meter_of,
    share_of,
    why_limit_is_fixed,
)


class FieldBox(QWidget):
    """A field under its caption, in a box like those of the pickers beside it."""

    def __init__(self, caption: str, field: TextField | LimitField) -> None:
        super().__init__()
        self._caption, self._field = caption, field
        field.setFrame(False)
        field.setFixedHeight(22)
        field.installEventFilter(self)
        self.setFixedHeight(FIELD_HEIGHT)
        self.setLayout(row(field, margins=(4, 19, 4, 3)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.update()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._field.setFocus()
        self._field.selectAll()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), self._caption, self._field.hasFocus())


class PointsMeter(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.shown = Meter()
        self.setFixedSize(QSize(164, FIELD_HEIGHT))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The command has a key.
        self.setToolTip(tooltip(COMMANDS["tune"]))
        self.clicked.connect(lambda: run_command(self, "tune"))

    def show_meter(self, meter: Meter) -> None:
        if meter != self.shown:
            self.shown = meter
            self.setAccessibleName(meter.spoken)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, meter = theme.colours(), self.shown
        ink = c.danger if meter.over else c.text
        with QPainter(self) as painter:
            line = QRect(0, 4, self.width(), 24)
            taken = draw_text(painter, line, meter.total, theme.font("title", figures=True), ink)
            line.adjust(taken + Space.XS, 4, 0, 0)
            draw_text(painter, line, "pts", theme.font("small"), c.muted)
            aside = c.danger if meter.over else c.muted
            draw_text(painter, line, meter.remainder, theme.font("small"), aside, right=True)
            bar = QRect(0, 32, self.width(), 6)
            theme.rounded_box(painter, bar, c.line, radius=3)
            bar.setWidth(round(bar.width() * meter.share))
            theme.rounded_box(painter, bar, c.danger if meter.over else c.accent, radius=3)


class AlliedShare(QWidget):
    """Shown only while the list has allies."""

    def __init__(self) -> None:
        super().__init__()
        self.figures = Label("", "strong")
        self.setLayout(
            column(Label("Allies", "caption", "muted"), self.figures, spacing=0, margins=Space.XS)
        )
        self.setFixedHeight(FIELD_HEIGHT)

    def show_share(self, share: Share | None) -> None:
        self.setVisible(share is not None)
        if share:
            self.figures.setText(share.figures)
            self.figures.set_tone("danger" if share.over else "text")
            self.setToolTip(plain_tooltip(share.terms))


class VerdictBadge(Card):
    def __init__(self) -> None:
        self._icon = IconLabel("legal", size=18)
        self.label = Label("", "heading")
        super().__init__(row(self._icon, self.label, spacing=6, margins=(Space.M, 0, Space.M, 0)))
        self.setFixedHeight(FIELD_HEIGHT)
        self.setMinimumWidth(94)

    def show_badge(self, badge: Badge) -> None:
        text, icon, tone = badge
        if text != self.label.text():
            self.label.setText(text)
            self.label.set_tone(tone)
            self._icon.set_icon(icon, tone)
            self.set_ground(f"{tone}_soft")


class Header(QWidget):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        self.name = TextField("List name", "Name this list")
        self.name.setFont(theme.font("heading"))
        Typing(self.name, document, "Rename the list", edits.set_name)
        self.pickers = SettingPickers(document)
        self.meter = PointsMeter()
        self.limit = LimitField()
        self.limit.valueChanged.connect(self._set_limit)
        self.limit.editingFinished.connect(document.end_run)
        self.allies = AlliedShare()
        self.verdict = VerdictBadge()
        self.factions = ElidedLabel("", "small")
        self.caution = ElidedLabel("", "small", "warning")
        self.data = ElidedLabel("", "small", "muted")
        self.caution.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.caution.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        name, limit = FieldBox("List", self.name), FieldBox("Limit", self.limit)
        name.setMinimumWidth(130)
        limit.setFixedWidth(88)
        parts = (name, self.pickers, limit, Space.XS, self.meter, self.allies, self.verdict)
        grounds = row(
            self.factions,
            self.caution,
            self.data,
            spacing=Space.M,
            margins=(10, 0, 2, 0),
            grow=self.caution,
        )
        self.setLayout(column(row(*parts, grow=name), grounds, spacing=Space.XS))
        self.pickers.rebuilt.connect(self._order_tabs)

    def show_report(self, report: Report) -> None:
        self.name.show_text(report.roster.name)
        self.pickers.show_picks(picks_of(report))
        self.limit.show_limit(int(report.limit or 0))
        self.limit.setReadOnly(bool(reason := why_limit_is_fixed(report)))
        self.limit.setToolTip(plain_tooltip(reason))
        self.meter.show_meter(meter_of(report))
        self.allies.show_share(share_of(report))
        self.verdict.show_badge(badge_of(report))
        labels = self.factions, self.caution, self.data
        for label, text in zip(labels, grounds_of(report), strict=True):
            label.setText(text)

    def _order_tabs(self) -> None:
        for earlier, later in pairwise((self.name, *self.pickers.buttons.values(), self.limit)):
            self.setTabOrder(earlier, later)

    def _set_limit(self) -> None:
        document, limit = self._document, self.limit.limit
        document.apply(
            "Change the limit", lambda r: edits.set_limit(r, document.catalogue, limit), "limit"
        )
