"""Checks one file against the schema, and words each mistake with its key and a guess."""

from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from armybuilder.files.errors import nearest
from armybuilder.sources.datasheets.places import PLACEHOLDER, Place

Model = TypeVar("Model", bound=BaseModel)

_MOST_REPAIRS = 5
_MOST_MISTAKES = 100
_STAND_INS: dict[str, Any] = {"int": 1, "greater": 1, "less": 1, "string": PLACEHOLDER}
_EXPECTED = {
    "int": "a whole number",
    "string_type": "text in quotes",
    "string_pattern": "an id of letters, digits and hyphens",
    "float": "a number",
    "date": "a date such as 2025-11-06",
    "bool": "true or false",
    "list": "an array",
    "dict": "a table",
    "model": "a table",
}


def validated(model: type[Model], data: dict[str, Any], place: Place) -> Model | None:
    """Reports every mistake, then patches `data` where it can so that its names are checked too."""
    for attempt in range(_MOST_REPAIRS):
        try:
            return model.model_validate(data)
        except ValidationError as invalid:
            errors = invalid.errors(include_url=False)
        if len(errors) > _MOST_MISTAKES:
            place.report(f"it has {len(errors)} mistakes, and may be another kind of file")
            return None
        guesses = {e["loc"]: _guess(model, e) for e in errors if e["type"] == "extra_forbidden"}
        misspelt = {(*loc[:-1], guess) for loc, guess in guesses.items()}
        errors = [e for e in errors if not (e["type"] == "missing" and e["loc"] in misspelt)]
        found = [(error, *_locate(data, error["loc"])) for error in errors]
        for error, holder, key, labels in found:
            guess = guesses.get(error["loc"])
            if not attempt:
                _report(error, place.at(*labels), guess)
            _repair(error, holder, key, guess)
    return None


def _locate(data: Any, loc: tuple[int | str, ...]) -> tuple[Any, int | str | None, list[str]]:
    """The table or array that holds the value, its key there, and the way to it in words."""
    holder: Any = None
    key: int | str | None = None
    labels = []
    for part in loc:
        if isinstance(data, dict) and isinstance(part, str) and not part.startswith(("<", "[")):
            holder, key, data = data, part, data.get(part)
            labels.append(part)
        elif isinstance(data, list) and isinstance(part, int):
            holder, key, data = data, part, data[part]
            named = data.get("id") or data.get("name") if isinstance(data, dict) else None
            labels.append(named if isinstance(named, str) else f"number {part + 1}")
    return holder, key, labels


def _guess(model: type[BaseModel], error: ErrorDetails) -> str | None:
    tables = [model]
    for part in error["loc"][:-1]:
        fields = [keys[part] for table in tables if part in (keys := _keys(table))]
        tables = [found for annotation in fields for found in _tables_in(annotation)] or tables
    return nearest(str(error["loc"][-1]), [key for table in tables for key in _keys(table)])


def _keys(table: type[BaseModel]) -> dict[Any, Any]:
    return {field.alias or name: field.annotation for name, field in table.model_fields.items()}


def _tables_in(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [table for inner in get_args(annotation) for table in _tables_in(inner)]


def _report(error: ErrorDetails, place: Place, guess: str | None) -> None:
    kind, key = error["type"], place.keys[-1] if place.keys else ""
    table = Place(place.file, place.mistakes, place.keys[:-1])
    expected = next((words for start, words in _EXPECTED.items() if kind.startswith(start)), "")
    if kind == "extra_forbidden":
        table.report(f'unknown key "{key}"' + (f'; closest is "{guess}"' if guess else ""))
    elif kind == "missing":
        table.report(f'the key "{key}" is missing')
    elif expected:
        place.report(f"it should be {expected}, not {error['input']!r:.60}")
    else:
        place.report(error["msg"].removeprefix("Value error, ").replace("Input", "it", 1))


def _repair(error: ErrorDetails, holder: Any, key: int | str | None, guess: str | None) -> None:
    kind = error["type"]
    if holder is None:
        return
    if kind == "extra_forbidden":
        value = holder.pop(key, None)
        if guess:
            holder.setdefault(guess, value)
    elif kind == "missing":
        holder[key] = PLACEHOLDER
    elif (stand_in := _STAND_INS.get(kind.partition("_")[0])) is not None:
        holder[key] = stand_in
    elif isinstance(holder, dict):
        holder.pop(key, None)
