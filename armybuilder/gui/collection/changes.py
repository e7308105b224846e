"""Tells every open list that the collection, or how much of it shows, has changed."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from armybuilder.app.collecting import OWNED_ONLY
from armybuilder.files.errors import WriteError
from armybuilder.gui.widgets.messages import show_error
from armybuilder.storage.settings import Settings


class _Changes(QObject):
    happened = Signal()


CHANGES = _Changes()


def set_owned_only(parent: QWidget, owned_only: bool) -> None:
    try:
        Settings().set(OWNED_ONLY, owned_only)
    except WriteError as error:
        show_error(parent, "That setting could not be kept", error)
    CHANGES.happened.emit()
