"""Fields to type in."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSpinBox, QVBoxLayout, QWidget

from armybuilder.gui import theme
from armybuilder.gui.widgets.labels import ElidedLabel
from armybuilder.gui.widgets.layouts import column
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.rows import Row

_HIGHEST_LIMIT = 999_999
# These act on the list, wherever the focus is.
_UNDO_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def _offers_shortcut(event: QEvent, *keys: QKeySequence.StandardKey) -> bool:
    """Whether the field is being asked to take one of these keys away from the menus."""
    asked = event.type() == QEvent.Type.ShortcutOverride
    return asked and isinstance(event, QKeyEvent) and any(map(event.matches, keys))


class TextField(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", icon: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setAcceptDrops(False)
        if icon:
            self.addAction(theme.icon(icon, "muted"), QLineEdit.ActionPosition.LeadingPosition)

    def event(self, event: QEvent) -> bool:
        return not _offers_shortcut(event, *_UNDO_KEYS) and super().event(event)

    def show_text(self, text: str) -> None:
        """Leaves the cursor alone while the player is typing this very text."""
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)


class SearchField(TextField):
    """Down goes to the results, Enter takes the best match and Escape clears the search."""

    def __init__(self, name: str, results: RowList) -> None:
        super().__init__(name, name, "search")
        self._results = results

    def start(self) -> None:
        self.setFocus()
        self.selectAll()

    def choose(self, name: str) -> None:
        """As if the name were typed, and Enter pressed."""
        self.setText(name)
        if found := self._exact_match():
            self._results.chosen.emit(found)
        self.clear()

    def matches(self, *texts: str) -> bool:
        haystack = " ".join(texts).casefold()
        return all(word in haystack for word in self.text().casefold().split())

    def event(self, event: QEvent) -> bool:
        if _offers_shortcut(event, QKeySequence.StandardKey.Paste):
            # Several lines are a list to open, not something to search for.
            if "\n" in QGuiApplication.clipboard().text().strip():
                return False
        return super().event(event)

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
            self._results.chosen.emit(self._exact_match() or self._begun() or first)
            self.returnPressed.emit()
        elif self.text() and event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)

    def _begun(self) -> Row | None:
        """Typing "tactical sq" means the Tactical Squad, though the Veterans are listed first."""
        wanted = self.text().strip().casefold()
        live = (row for row in self._results.rows if not (row.inert or row.dimmed))
        return next((row for row in live if row.text.casefold().startswith(wanted)), None)

    def _exact_match(self) -> Row | None:
        wanted = self.text().strip().casefold()
        live = (row for row in self._results.rows if not row.inert)
        return next((row for row in live if row.text.casefold() == wanted), None)


class Steering(QObject):
    """Up and Down in a field move through its results, and the field keeps the focus."""

    def __init__(self, field: QLineEdit, results: QWidget) -> None:
        super().__init__(field)
        self._results = results
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in _LIST_KEYS:
            return QGuiApplication.sendEvent(self._results, event)
        return False


class LimitField(QSpinBox):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Points limit")
        self.setRange(0, _HIGHEST_LIMIT)
        self.setSingleStep(250)
        self.setSpecialValueText("None")
        self.setGroupSeparatorShown(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def limit(self) -> int | None:
        return self.value() or None

    def show_limit(self, limit: int) -> None:
        if (limit := min(limit, _HIGHEST_LIMIT)) != self.value():
            self.blockSignals(True)
            self.setValue(limit)
            self.blockSignals(False)

    def event(self, event: QEvent) -> bool:
        return not _offers_shortcut(event, *_UNDO_KEYS) and super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)


def captioned(caption: str, field: QWidget) -> QVBoxLayout:
    return column(ElidedLabel(caption, "caption", "muted"), field, spacing=3)
