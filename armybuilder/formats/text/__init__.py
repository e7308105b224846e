"""The text list: detachments, units, models and options, each indented under the last."""

from armybuilder.formats.text.reading import TextList, parse_text, read_text
from armybuilder.formats.text.writing import write_text

__all__ = ["TextList", "parse_text", "read_text", "write_text"]
