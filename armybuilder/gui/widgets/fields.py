"""Fields to type in."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSpinBox, QVBoxLayout, QWidget

from armybuilder.gui import theme
from armybuilder.gui.widgets.labels import ElidedLabel
from armybuilder.gui.widgets.layouts import column
from armybuilder.gui.widgets.rows import RowList

_HIGHEST_LIMIT = 999_999


class TextField(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", icon: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        if icon:
            self.addAction(theme.icon(icon, "muted"), QLineEdit.ActionPosition.LeadingPosition)

    def show_text(self, text: str) -> None:
        """Leaves the cursor alone while the player is typing this very text."""
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


class SearchField(TextField):
    """Down goes to the results, Enter takes the first and Escape clears the search."""

    def __init__(self, name: str, results: RowList) -> None:
        super().__init__(name, name, "search")
        self._results = results

    def matches(self, *texts: str) -> bool:
        haystack = " ".join(texts).casefold()
        return all(word in haystack for word in self.text().casefold().split())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.PopupFocusReason:
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        first = self._results.first_live_row()
        if first and event.key() == Qt.Key.Key_Down:
            self._results.set_current(first.key)
            self._results.moved_to.emit(first)
            self._results.setFocus()
        elif first and self.text() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.selectAll()
            self._results.chosen.emit(first)
            self.returnPressed.emit()
        elif self.text() and event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class LimitField(QSpinBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Points limit")
        self.setRange(0, _HIGHEST_LIMIT)
        self.setSingleStep(250)
        self.setSpecialValueText("None")
        self.setGroupSeparatorShown(True)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def limit(self) -> int | None:
        return self.value() or None

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)


def captioned(caption: str, field: QWidget) -> QVBoxLayout:
    return column(ElidedLabel(caption, "caption", "muted"), field, spacing=3)
