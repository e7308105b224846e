"""Writes the form's values into an event file, leaving its comments and layout as they are."""

from typing import Any

from armybuilder.files.rewriting import rewritten_toml
from armybuilder.sources.events.schema import EventFile, parse_event

_NAMED_BY = {"limits": "of", "teams": "name"}


def rewritten(text: str, file: EventFile) -> str:
    """`text` is empty for a new event."""
    old = _values(parse_event(text)) if text else {}
    return rewritten_toml(text, old, _values(file), _NAMED_BY)


def _values(file: EventFile) -> dict[str, Any]:
    values = file.model_dump(by_alias=True, exclude_defaults=True)
    for limit in values.get("limits", ()):
        limit.update({key: int(n) for key, n in limit.items() if type(n) is float and n % 1 == 0})
    return values
