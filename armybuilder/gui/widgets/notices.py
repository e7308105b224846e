"""Messages that do not interrupt: banners that stay, and a toast that fades."""

from functools import partial
from typing import Literal

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button, IconButton
from armybuilder.gui.widgets.labels import ElidedLabel, IconLabel, Label
from armybuilder.gui.widgets.layouts import Card, column, row
from armybuilder.gui.widgets.messages import Answers, ask

Gravity = Literal["accent", "warning", "danger"]

_ICONS = {"accent": "info", "warning": "warning", "danger": "error"}
_LONGEST_BANNER = 320
_TOAST_MS = 3500


class Banner(Card):
    def __init__(self, text: str, gravity: Gravity, answers: Answers) -> None:
        super().__init__(ground=f"{gravity}_soft")
        self.text = text
        answers = dict(answers)
        if len(text) > _LONGEST_BANNER:
            answers["Read all…"] = partial(ask, self, "About this list", text, {"Close": None})
            text = text[:_LONGEST_BANNER] + "…"
        self.buttons = {name: Button(name, act) for name, act in answers.items()}
        self.dismiss = IconButton("close", "Dismiss")
        label = Label(text.replace("\n", " "), wrap=True)
        parts = (IconLabel(_ICONS[gravity], gravity), label, *self.buttons.values(), self.dismiss)
        self.setLayout(row(*parts, margins=(Space.M, Space.XS, Space.XS, Space.XS), grow=label))


class Banners(QWidget):
    """At most one banner for each subject. Takes no room while there is none."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, Banner] = {}
        self._column = column(spacing=Space.XS)
        self.setLayout(self._column)
        self.hide()

    def post(
        self, subject: str, text: str, gravity: Gravity = "accent", answers: Answers | None = None
    ) -> None:
        if subject in self.shown and self.shown[subject].text == text:
            return
        self.withdraw(subject)
        banner = self.shown[subject] = Banner(text, gravity, answers or {})
        banner.dismiss.clicked.connect(partial(self.withdraw, subject))
        self._column.addWidget(banner)
        self.show()
        _announce(banner, text)

    def withdraw(self, subject: str) -> None:
        if banner := self.shown.pop(subject, None):
            banner.hide()
            banner.deleteLater()
            self.setVisible(bool(self.shown))


class Toast(QFrame):
    """Confirms something that leaves no trace on the screen, such as copying."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._over = parent
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.label = ElidedLabel("", "strong", "on_accent")
        self.setLayout(row(self.label, margins=(Space.L, Space.S, Space.L, Space.S)))
        self._timer = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.label.setText(text)
        over = self._over
        width = min(self.label.sizeHint().width() + 2 * Space.L, over.width() - 2 * Space.XL)
        # Over the top bar, since the list's problems are at the foot.
        self.setGeometry((over.width() - width) // 2, 1, width, 36)
        self.show()
        self.raise_()
        self._timer.start()
        _announce(self, text)


def _announce(widget: QWidget, text: str) -> None:
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
