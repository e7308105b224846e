"""Buttons. Their text is shown as given: "&" is no shortcut."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.theme.style import CONTROL_HEIGHT
from armybuilder.gui.widgets.labels import plain_tooltip

ButtonKind = Literal["normal", "primary", "quiet", "link"]

_ICON = 16
_GAP = 6


class Button(QPushButton):
    """A screen has at most one "primary" button; "quiet" and "link" have no frame."""

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        *,
        kind: ButtonKind = "normal",
        icon: str = "",
    ) -> None:
        super().__init__()
        self._kind = kind
        self._icon = icon
        self.setText(text)
        self.setAutoDefault(False)
        self.setFont(theme.font("strong" if kind == "primary" else "body"))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if kind == "link":
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def setText(self, text: str) -> None:
        super().setText(text.replace("&", "&&"))

    def text(self) -> str:
        return super().text().replace("&&", "&")

    def set_icon(self, name: str) -> None:
        self._icon = name
        self.updateGeometry()
        self.update()

    def _content_width(self) -> int:
        text = self.fontMetrics().horizontalAdvance(self.text()) + 1 if self.text() else 0
        return text + (_ICON + (_GAP if text else 0) if self._icon else 0)

    def sizeHint(self) -> QSize:
        padding = Space.S if self._kind in ("quiet", "link") else Space.M
        return QSize(self._content_width() + 2 * padding, CONTROL_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _colours(self) -> tuple[QColor | None, QColor | None, QColor]:
        c = theme.colours()
        framed = self._kind in ("normal", "primary")
        if not self.isEnabled():
            return (c.sunken, c.line, c.disabled) if framed else (None, None, c.disabled)
        lit = self.underMouse() or self.isDown()
        if self._kind == "primary":
            return c.accent.darker(112) if lit else c.accent, None, c.on_accent
        if self.isChecked():
            return c.accent_soft, c.accent if framed else None, c.accent
        fill = c.hover if lit else c.surface if framed else None
        return fill, c.outline if framed else None, c.accent if self._kind == "link" else c.text

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, edge, ink = self._colours()
        with QPainter(self) as painter:
            theme.rounded_box(painter, self.rect(), fill, edge)
            if self.hasFocus() and self._kind == "primary":
                theme.rounded_box(painter, self.rect().adjusted(2, 2, -2, -2), None, ink, 4)
            elif self.hasFocus():
                theme.rounded_box(painter, self.rect(), None, theme.colours().accent, width=2)
            left = max(_GAP, (self.width() - self._content_width()) // 2)
            if self._icon:
                theme.paint_icon(painter, self._icon, QRect(left, 0, _ICON, self.height()), ink)
                left += _ICON + _GAP
            room = self.rect().adjusted(left, 0, -_GAP, 0)
            text = self.fontMetrics().elidedText(
                self.text(), Qt.TextElideMode.ElideRight, room.width()
            )
            painter.setPen(ink)
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)


class IconButton(Button):
    """A square button whose `name` is its tooltip and what a screen reader says."""

    def __init__(self, icon: str, name: str, on_click: Callable[[], object] | None = None) -> None:
        super().__init__("", on_click, kind="quiet", icon=icon)
        self.setFixedSize(CONTROL_HEIGHT, CONTROL_HEIGHT)
        self.set_name(name)

    def set_name(self, name: str) -> None:
        self.setAccessibleName(name)
        self.setToolTip(plain_tooltip(name))
