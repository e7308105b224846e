"""Context menus."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget


def pop_up_menu(
    parent: QWidget, at: QPoint, entries: Iterable[tuple[str, Callable[[], object]]]
) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, act in entries:
        menu.addAction(text, act)
    menu.popup(at)


def literal(text: str) -> str:
    """The player's words, fit for a menu or a tab: one short line, in which "&" is no key."""
    return " ".join(text.split())[:80].replace("&", "&&")
