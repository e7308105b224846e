"""What the shell needs to know of whatever has a tab."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from armybuilder.app.commands import Need

if TYPE_CHECKING:
    from armybuilder.engine import Report

Handlers = Mapping[str, Callable[[], object]]


class Page(QWidget):
    changed = Signal()  # Its tab, or which commands apply, may be out of date.
    icon = "file"

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def tip(self) -> str:
        return ""

    @property
    def unsaved(self) -> bool:
        return False

    def list_report(self) -> "Report | None":
        """The list that it holds, for another to be matched against."""
        return None

    def needs_met(self) -> set[Need]:
        return {Need.TAB}

    def handlers(self) -> Handlers:
        """By command id. While the page is in front, these come before the shell's own."""
        return {}

    def take_focus(self) -> None:
        self.setFocus()

    def leave(self) -> None:
        """Called once, as its tab or the window closes."""
