"""Takes a Militia list from our datasheets to the community's data, and back."""

from armybuilder.formats.bridge.lists import Conversion, can_convert, convert
from armybuilder.formats.bridge.table import community_system_id

__all__ = ["Conversion", "can_convert", "community_system_id", "convert"]
