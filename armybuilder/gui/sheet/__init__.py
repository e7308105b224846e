"""The datasheet pane: a unit as it will be played, with its options in place."""

from armybuilder.gui.sheet.pane import SheetPane

__all__ = ["SheetPane"]
