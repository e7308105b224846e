"""collection.toml, which the player may also edit by hand."""

import re
from typing import Any

from armybuilder.files.errors import InputError, did_you_mean
from armybuilder.files.parsing import parse_toml
from armybuilder.files.reading import decode_text
from armybuilder.roster.collection import Batch, Collection, Kind

VERSION = 1
MOST_OWNED = 9_999

_NEW_FILE = f"# The models that you own. You may edit this by hand.\nversion = {VERSION}\n"
_CRAMPED = re.compile(r"^(\w+ = .*\n)(?=\[\[models\]\]$)", re.MULTILINE)
_COUNT = f"a whole number from 0 to {MOST_OWNED}"
_KEYS = {
    "name": (str, "text in quotes"),
    "weapons": (list, 'a list of names, such as ["Plasma gun"]'),
    "any_weapons": (bool, "true or false"),
    "unit": (str, "text in quotes"),
    "owned": (int, _COUNT),
    "built": (int, _COUNT),
    "painted": (int, _COUNT),
}


def read_collection(data: bytes) -> Collection:
    """Raises InputError."""
    written = parse_toml(data)
    if type(version := written.get("version")) is not int or version < 1:
        raise InputError(f"it must start with version = {VERSION}, without quotes")
    if version > VERSION:
        raise InputError("a newer Army Builder wrote it; update this one to read it")
    _refuse_unknown(written, ("version", "models"), None)
    tables = written.get("models", [])
    if not (isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
        raise InputError("each kind of model must start with a line [[models]]")
    return tuple(_batch(table, f"model {place}") for place, table in enumerate(tables, 1))


def rewrite_collection(data: bytes | None, collection: Collection) -> bytes:
    """`data` is the file as it stands, which must be sound. Its comments are kept."""
    from armybuilder.files.rewriting import rewritten_toml

    data = data or _NEW_FILE.encode()
    # What did not change stays as it was typed.
    written = parse_toml(data).get("models", [])
    typed = dict(zip(read_collection(data), written, strict=True))
    tables = [
        typed[each] if each in typed and _is_spelt(each, typed[each]) else _table(each)
        for each in collection
    ]
    old, new = {"models": written}, {"models": tables}
    text = rewritten_toml(decode_text(data), old, new, {"models": "name"})
    return _CRAMPED.sub(r"\1\n", text).encode()


def _is_spelt(batch: Batch, table: dict[str, Any]) -> bool:
    kind = _batch(table, "").kind
    return (kind.name, kind.weapons) == (batch.kind.name, batch.kind.weapons)


def _table(batch: Batch) -> dict[str, Any]:
    optional = {
        "weapons": list(batch.kind.weapons),
        "any_weapons": batch.any_weapons,
        "unit": batch.unit,
    }
    return {
        "name": batch.kind.name,
        **{key: value for key, value in optional.items() if value},
        "owned": batch.owned,
        **({"built": batch.built} if batch.built != batch.owned else {}),
        "painted": batch.painted,
    }


def _batch(table: dict[str, Any], place: str) -> Batch:
    if isinstance(name := table.get("name"), str):
        place += f' ("{name}")'
    _refuse_unknown(table, tuple(_KEYS), place)
    for key, value in table.items():
        kind, wanted = _KEYS[key]
        if (
            type(value) is not kind
            or (type(value) is int and not 0 <= value <= MOST_OWNED)
            or (type(value) is list and not all(isinstance(each, str) for each in value))
        ):
            raise InputError(f"{key} must be {wanted}", place=place)
    if not table.get("name", "").strip() or "owned" not in table:
        raise InputError("it needs a name, and the number owned", place=place)
    owned = table["owned"]
    built, painted = table.get("built", owned), table.get("painted", 0)
    if built > owned:
        raise InputError(f"{built} are built, but only {owned} owned", place=place)
    if painted > built:
        fewer = "built" if "built" in table else "owned"
        raise InputError(f"{painted} are painted, but only {built} {fewer}", place=place)
    weapons = tuple(filter(None, map(str.strip, table.get("weapons", ()))))
    unit, any_weapons = table.get("unit", "").strip(), table.get("any_weapons", False)
    return Batch(Kind(table["name"].strip(), weapons), owned, built, painted, unit, any_weapons)


def _refuse_unknown(table: dict[str, Any], known: tuple[str, ...], place: str | None) -> None:
    for key in table:
        if key not in known:
            raise InputError(f'unknown key "{key}"{did_you_mean(key, known)}', place=place)
