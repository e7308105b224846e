"""Text that arrives by paste, by drop or in a file is shown as understood before it opens."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from armybuilder.app.opening import OpenedList, as_opened

if TYPE_CHECKING:
    from armybuilder.formats.text.reading import Draft


def review(
    parent: QWidget, text: str, add: Callable[[OpenedList], object], source: Path | None = None
) -> QWidget:
    from armybuilder.app.incoming.pasting import PASTED_NAME
    from armybuilder.gui.sharing.paste import PasteDialog

    dialog = PasteDialog(parent, text, name=source.stem if source else PASTED_NAME)
    if source:
        dialog.setWindowTitle(f"Open {source.name}")
    dialog.understood.connect(partial(_open, add, source, dialog.text.toPlainText()))
    dialog.open()
    return dialog


def _open(
    add: Callable[[OpenedList], object], source: Path | None, given: str, text: str, draft: "Draft"
) -> None:
    """The dialog has shown the notes. Once edited, the text is no longer what the file holds."""
    add(replace(as_opened(draft, text), notes=(), source=source if text == given else None))
