"""Deleted lists."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from armybuilder.app.kept import bin_rows
from armybuilder.files.errors import InputError, WriteError
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.list_dialog import ListDialog
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.storage.bin import Bin, BinnedList


class BinDialog(ListDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(
            parent,
            "Bin",
            "Lists stay here until you delete them for good.",
            Button("Delete for good…", self._confirm_purge),
            Button("Put back", self._restore, kind="primary"),
        )
        self._fill()

    def _fill(self) -> None:
        self.show_rows(bin_rows(), "The bin is empty.")

    def _restore(self) -> None:
        if row := self.list.current:
            self._change(Bin().restore, row.value)

    def _confirm_purge(self) -> None:
        if row := self.list.current:
            answers = {"Keep": None, "Delete": partial(self._change, Bin().purge, row.value)}
            ask(self, f"Delete {row.text} for good?", "This cannot be undone.", answers)

    def _change(self, change: Callable[[BinnedList], object], item: BinnedList) -> None:
        try:
            change(item)
        except (InputError, WriteError) as error:
            show_error(self, "That did not work", error)
        self._fill()
