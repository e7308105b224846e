"""An army list builder for The Horus Heresy. Only `armybuilder.api` is public."""

__version__ = "1.0.0"
