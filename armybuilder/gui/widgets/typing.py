"""Typing that costs the same in any size of list: the list takes the text when the keys pause."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from armybuilder.app.document import Document
from armybuilder.roster.model import Roster

_PAUSE_MS = 500
_COMMAND_KEYS = (Qt.Key.Key_Control, Qt.Key.Key_Meta, Qt.Key.Key_Alt)


class Typing(QObject):
    """Whatever reads the list before then, as saving does, finds the text in it."""

    def __init__(
        self,
        field: QLineEdit | QPlainTextEdit,
        document: Document,
        label: str,
        edit: Callable[[Roster, str], Roster],
    ) -> None:
        super().__init__(field)
        self._document, self._label, self._edit = document, label, edit
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(document.apply_typed)
        if isinstance(field, QLineEdit):
            field.textEdited.connect(self._typed)
            field.returnPressed.connect(document.end_run)
        else:
            field.textChanged.connect(lambda: self._typed(field.toPlainText()))
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._document.end_run()
        elif isinstance(event, QKeyEvent) and event.key() in _COMMAND_KEYS:
            # Undo must be on offer by the time that its key arrives.
            self._document.apply_typed()
        return False

    def _typed(self, text: str) -> None:
        self._document.apply_soon(self._label, lambda roster: self._edit(roster, text), self)
        self._pause.start()
