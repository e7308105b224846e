"""The strip above the panes: name, army-wide choices, points, limit and verdict."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QRect, QSize
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from armybuilder.app.document import Document
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report, edits
from armybuilder.gui import theme
from armybuilder.gui.editor.choices.pickers import FIELD_HEIGHT, SettingPickers, paint_box
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.fields import LimitField, TextField
from armybuilder.gui.widgets.labels import IconLabel, Label, plain_tooltip
from armybuilder.gui.widgets.layouts import Card, column, row
from armybuilder.gui.widgets.rows.delegate import draw_text
from armybuilder.present.allies import alliance_terms, allied_share
from armybuilder.present.basis import basis_of
from armybuilder.present.editor.wording import VERDICTS, points_of_limit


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


class PointsMeter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.total = self.remainder = ""
        self._share, self._over = 0.0, False
        self.setFixedSize(QSize(164, FIELD_HEIGHT))

    def show_report(self, report: Report) -> None:
        points, limit = report.points, report.limit
        self.total = show_number(points)
        self._over = limit is not None and points > limit
        self._share = min(1.0, float(points / limit)) if limit else 0.0
        left = show_number((limit or 0) - points).lstrip("-")
        self.remainder = "" if limit is None else f"{left} {'over' if self._over else 'left'}"
        self.setAccessibleName(f"Points: {points_of_limit(points, limit)} {self.remainder}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.colours()
        ink = c.danger if self._over else c.text
        with QPainter(self) as painter:
            line = QRect(0, 4, self.width(), 24)
            taken = draw_text(painter, line, self.total, theme.font("title", figures=True), ink)
            line.adjust(taken + Space.XS, 4, 0, 0)
            draw_text(painter, line, "pts", theme.font("small"), c.muted)
            aside = c.danger if self._over else c.muted
            draw_text(painter, line, self.remainder, theme.font("small"), aside, right=True)
            bar = QRect(0, 32, self.width(), 6)
            theme.rounded_box(painter, bar, c.line, radius=3)
            bar.setWidth(round(bar.width() * max(0.0, self._share)))
            theme.rounded_box(painter, bar, c.danger if self._over else c.accent, radius=3)


class AlliedShare(QWidget):
    """Shown only while the list has allies."""

    def __init__(self) -> None:
        super().__init__()
        self.figures = Label("", "strong")
        self.setLayout(
            column(Label("Allies", "caption", "muted"), self.figures, spacing=0, margins=Space.XS)
        )
        self.setFixedHeight(FIELD_HEIGHT)

    def show_report(self, report: Report) -> None:
        share = report.allied_share
        self.setVisible(share is not None)
        if share:
            self.figures.setText(allied_share(report))
            self.figures.set_tone("danger" if share.used > share.allowed else "text")
            self.setToolTip(plain_tooltip(alliance_terms(report)))


class VerdictBadge(Card):
    def __init__(self) -> None:
        self._icon = IconLabel("legal", size=18)
        self.label = Label("", "heading")
        super().__init__(row(self._icon, self.label, spacing=6, margins=(Space.M, 0, Space.M, 0)))
        self.setFixedHeight(FIELD_HEIGHT)
        self.setMinimumWidth(94)

    def show_report(self, report: Report) -> None:
        text, icon, tone = VERDICTS[report.verdict]
        self.label.setText(text)
        self.label.set_tone(tone)
        self._icon.set_icon(icon, tone)
        self.set_ground(f"{tone}_soft")
        self.setToolTip(plain_tooltip(f"{text} on {basis_of(report).line}"))


class Header(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.name = TextField("List name", "Name this list")
        self.name.setFont(theme.font("heading"))
        self.name.textEdited.connect(self._rename)
        self.name.editingFinished.connect(document.end_run)
        self.pickers = SettingPickers(document)
        self.meter = PointsMeter()
        self.limit = LimitField()
        self.limit.valueChanged.connect(self._set_limit)
        self.limit.editingFinished.connect(document.end_run)
        self.allies = AlliedShare()
        self.verdict = VerdictBadge()
        name, limit = FieldBox("List", self.name), FieldBox("Limit", self.limit)
        name.setMinimumWidth(130)
        limit.setFixedWidth(88)
        parts = (name, self.pickers, limit, Space.XS, self.meter, self.allies, self.verdict)
        self.setLayout(row(*parts, grow=name))
        self.pickers.rebuilt.connect(self._order_tabs)

    def refresh(self) -> None:
        report = self._document.report
        self.name.show_text(report.roster.name)
        self.pickers.refresh()
        self.meter.show_report(report)
        self.allies.show_report(report)
        self.verdict.show_report(report)
        self.limit.show_limit(int(report.limit or 0))

    def _order_tabs(self) -> None:
        for earlier, later in pairwise((self.name, *self.pickers.buttons.values(), self.limit)):
            self.setTabOrder(earlier, later)

    def _rename(self, name: str) -> None:
        self._document.apply("Rename the list", lambda r: edits.set_name(r, name), "name")

    def _set_limit(self) -> None:
        document, limit = self._document, self.limit.limit
        document.apply(
            "Change the limit", lambda r: edits.set_limit(r, document.catalogue, limit), "limit"
        )
