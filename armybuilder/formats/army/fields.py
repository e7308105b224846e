"""Typed access to one JSON object. It stands in for pydantic, whose import would slow start-up."""

from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from armybuilder.catalogue.numbers import Number, parse_number
from armybuilder.files.errors import InputError, did_you_mean

Value = TypeVar("Value")

_WORDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}
_LONGEST_QUOTE = 60


class Fields:
    def __init__(self, value: object, place: str, keys: Collection[str] | None = None) -> None:
        self.place = place
        if not isinstance(value, dict):
            raise self.fault("this should be an object, in curly brackets")
        self._values: dict[str, Any] = value
        for key in value if keys is not None else ():
            if keys is not None and key not in keys:
                advice = did_you_mean(key, keys)
                raise self.fault(f'unknown key "{key[:_LONGEST_QUOTE]}"{advice}')

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def fault(self, cause: str) -> InputError:
        return InputError(cause, place=self.place or None)

    def required(self, key: str, kind: type[Value]) -> Value:
        if key not in self._values:
            raise self.fault(f'"{key}" is missing')
        value = self._values[key]
        # Some tools save 12 again as 12.0.
        if kind is int and type(value) is float and value.is_integer():
            value = int(value)
        if type(value) is not kind:
            raise self.fault(f'"{key}" should be {_WORDS.get(kind, "an object")}')
        return value

    def optional(self, key: str, default: Value) -> Value:
        return default if self._values.get(key) is None else self.required(key, type(default))

    def number(self, key: str) -> Number | None:
        if (value := self._values.get(key)) is None:
            return None
        number = parse_number(value) if type(value) in (int, float, str) else None
        if number is None:
            raise self.fault(f'"{key[:_LONGEST_QUOTE]}" should be a number')
        return number

    def each(self, key: str, keys: Collection[str]) -> Iterator["Fields"]:
        """The objects of a list, each placed by its name if it has one."""
        items: list[object] = self.optional(key, [])
        for position, item in enumerate(items, 1):
            name = item.get("name") if isinstance(item, dict) else None
            step = name[:_LONGEST_QUOTE] if name and isinstance(name, str) else f"{key} {position}"
            yield Fields(item, f"{self.place} > {step}" if self.place else step, keys)
