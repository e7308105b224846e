"""The print dialog: a live preview, its options, Save as PDF and Print."""

from armybuilder.gui.print_preview.dialog import PrintDialog

__all__ = ["PrintDialog"]
