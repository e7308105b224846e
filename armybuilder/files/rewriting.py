"""Writes new values into a TOML file, leaving its comments and layout as they are."""

import re
from collections.abc import Mapping, MutableMapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT

from armybuilder.files.retyping import tidied

_GONE = "gone"
# tomlkit gives a table the comments above the next one, so a table is cut from the text instead.
_GONE_TABLE = re.compile(rf"^[ \t]*\[\[.*\n((?:[ \t]*(?:#.*)?\n)*)[ \t]*{_GONE} = true\n", re.M)

_Values = dict[str, Any]


def rewritten_toml(text: str, old: _Values, new: _Values, named_by: Mapping[str, str]) -> str:
    """Only what differs is touched. `named_by` gives the key that names each array's tables."""
    document = tomlkit.parse(tidied(text).replace("\xa0", " ").rstrip("\n") + "\n" * bool(text))
    new_tables, old_tables = ({key: each.pop(key, []) for key in named_by} for each in (new, old))
    _update(document, old, new)
    for key, naming in named_by.items():
        if old_tables[key] != new_tables[key]:
            if not isinstance(document.get(key), AoT):
                document.pop(key, None)
                document.add(tomlkit.nl())
                document[key], old_tables[key] = tomlkit.aot(), []
            _update_all(document[key], old_tables[key], new_tables[key], naming)
    written = _GONE_TABLE.sub(r"\1", tomlkit.dumps(document))
    return written.rstrip("\n") + "\n"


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
