"""Labels that show text as text, whatever file it came from."""

import re
from html import escape

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from armybuilder.gui import theme
from armybuilder.gui.theme import TextStyle
from armybuilder.present.tones import Tone

_UNBROKEN = re.compile(r"[^\s/]{40}(?=\S)")


def plain_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup; this one shows exactly `text`, wrapped."""
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>' if text else ""


class Label(QLabel):
    def __init__(
        self,
        text: str = "",
        style: TextStyle = "body",
        tone: Tone = "text",
        *,
        wrap: bool = False,
        figures: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setText(text)
        self.setFont(theme.font(style, figures=figures))
        if figures:
            self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._tone = tone
        self.setProperty("tone", tone)

    def setText(self, text: str) -> None:
        # Qt would widen the window to fit an overlong word, so that is given places to break.
        super().setText(_UNBROKEN.sub("\\g<0>\u200b", text) if self.wordWrap() else text)

    def set_tone(self, tone: Tone) -> None:
        if tone != self._tone:
            self._tone = tone
            self.setProperty("tone", tone)
            # The style sheet is not matched again by itself.
            if self.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
                self.style().polish(self)
            self.update()


class ElidedLabel(Label):
    """One line that gives way with an ellipsis when there is no room."""

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            cut = self.sizeHint().width() > self.width()
            self.setToolTip(plain_tooltip(self.text()) if cut else "")
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = self.contentsRect()
        text = self.text().replace("\n", " ")
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width() + 1)
        with QPainter(self) as painter:
            painter.setPen(theme.colours().tone(self._tone))
            painter.drawText(rect, self.alignment(), text)


class IconLabel(QWidget):
    def __init__(self, name: str, tone: Tone = "muted", size: int = 16) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.set_icon(name, tone)

    def set_icon(self, name: str, tone: Tone) -> None:
        self._name, self._tone = name, tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colour = theme.colours().tone(self._tone)
            theme.paint_icon(painter, self._name, self.rect(), colour, self.width())
