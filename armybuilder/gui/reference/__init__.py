"""A browser of every rule, weapon and datasheet in the data."""

from armybuilder.gui.reference.window import ReferenceWindow

__all__ = ["ReferenceWindow"]
