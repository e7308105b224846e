"""Writes the form's values into an event file, leaving its comments and layout as they are."""

import re
from collections.abc import MutableMapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT

from armybuilder.files.retyping import tidied
from armybuilder.sources.events.schema import EventFile, parse_event

_GONE = "gone"
# tomlkit gives a table the comments above the next one, so a table is cut from the text instead.
_GONE_TABLE = re.compile(rf"^[ \t]*\[\[.*\n((?:[ \t]*(?:#.*)?\n)*)[ \t]*{_GONE} = true\n", re.M)
_NAMED_BY = {"limits": "of", "teams": "name"}

_Values = dict[str, Any]


def rewritten(text: str, file: EventFile) -> str:
    """`text` is empty for a new event. Only what differs from it is touched."""
    document = tomlkit.parse(tidied(text).replace("\xa0", " ").rstrip("\n") + "\n" * bool(text))
    old, new = _values(parse_event(text)) if text else {}, _values(file)
    new_tables, old_tables = ({key: each.pop(key, []) for key in _NAMED_BY} for each in (new, old))
    _update(document, old, new)
    for key, naming in _NAMED_BY.items():
        if old_tables[key] != new_tables[key]:
            if not isinstance(document.get(key), AoT):
                document.pop(key, None)
                document.add(tomlkit.nl())
                document[key], old_tables[key] = tomlkit.aot(), []
            _update_all(document[key], old_tables[key], new_tables[key], naming)
    written = _GONE_TABLE.sub(r"\1", tomlkit.dumps(document))
    return written.rstrip("\n") + "\n"


def _values(file: EventFile) -> _Values:
    values = file.model_dump(by_alias=True, exclude_defaults=True)
    for limit in values.get("limits", ()):
        limit.update({key: int(n) for key, n in limit.items() if type(n) is float and n % 1 == 0})
    return values


def _update(table: MutableMapping[str, Any], old: _Values, new: _Values) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if isinstance(value, dict):
            _update(table.setdefault(key, tomlkit.table()), old.get(key, {}), value)
        elif old.get(key) != value:
            is_long = isinstance(value, str) and "\n" in value
            table[key] = tomlkit.string(value, multiline=True) if is_long else value


def _update_all(tables: Any, old: Sequence[_Values], new: Sequence[_Values], naming: str) -> None:
    spare = dict(enumerate(old))
    changed = []
    for values in new:
        if (same := next((at for at in spare if spare[at] == values), None)) is None:
            changed.append(values)
        else:
            del spare[same]
    for values in changed:
        if (at := next((at for at in spare if spare[at][naming] == values[naming]), None)) is None:
            tables.append(values)
        else:
            _update(tables[at], spare.pop(at), values)
    for at in spare:
        tables[at].clear()
        tables[at][_GONE] = True
