"""What happens on an error that nobody expected."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from armybuilder.storage.crash_log import write_crash_log

if TYPE_CHECKING:
    from armybuilder.app.document import Document


class CrashHook:
    """For `sys.excepthook`: rescues the lists, writes a log, and only then tells the player."""

    def __init__(self, window: QWidget, documents: Callable[[], Sequence["Document"]]) -> None:
        self._window, self._documents = window, documents
        self._dialog: QWidget | None = None

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        documents = self._documents()
        rescued = 0
        for document in documents:
            # Whatever went wrong may go wrong again here, and must not stop the other rescues.
            with suppress(Exception):
                document.rescue()
                rescued += document.storage_error is None
        # An error while painting comes back with every repaint.
        if self._dialog and isValid(self._dialog) and self._dialog.isVisible():
            return
        log = write_crash_log(error)
        if sys.stderr:
            sys.__excepthook__(kind, error, trace)
        lists = "Your open lists are safe: unsaved edits will be offered at the next start."
        if rescued < len(documents):
            lists = "Not every open list could be copied for recovery: save your lists now."
        where = f"If you report this, please send {log}" if log else ""
        text = "\n\n".join(filter(None, (lists, f"{kind.__name__}: {error}", where)))
        from armybuilder.gui.widgets.messages import show_error

        self._dialog = show_error(self._window, "Something went wrong in Army Builder", text)
