"""Buttons. Their text is shown as given: "&" is no shortcut."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from armybuilder.gui import theme
from armybuilder.gui.widgets.labels import plain_tooltip
from armybuilder.present.tones import Tone

ButtonKind = Literal["normal", "primary", "quiet", "link"]

_INKS: dict[ButtonKind, Tone] = {"primary": "on_accent", "link": "accent"}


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
        super().__init__(autoDefault=False)
        self._ink = _INKS.get(kind, "text")
        self.setProperty("kind", kind)
        self.setText(text)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if icon:
            self.set_icon(icon)
        if kind == "primary":
            self.setFont(theme.font("strong"))
        if kind == "link":
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def setText(self, text: str) -> None:
        super().setText(text.replace("&", "&&"))

    def text(self) -> str:
        return super().text().replace("&&", "&")

    def set_icon(self, name: str) -> None:
        self.setIcon(theme.icon(name, self._ink))
        # The style leaves too small a gap before the text.
        self.setIconSize(QSize(20 if self.text() else 16, 16))


class IconButton(Button):
    """A square button whose `name` is its tooltip and what a screen reader says."""

    def __init__(self, icon: str, name: str, on_click: Callable[[], object] | None = None) -> None:
        super().__init__("", on_click, kind="quiet", icon=icon)
        self.setFixedSize(theme.CONTROL_HEIGHT, theme.CONTROL_HEIGHT)
        self.set_name(name)

    def set_name(self, name: str) -> None:
        self.setAccessibleName(name)
        self.setToolTip(plain_tooltip(name))
