"""One element of a data file, the same whether it was written as XML or as JSON."""

from collections.abc import Iterable
from typing import Any

from armybuilder.catalogue.numbers import Number, parse_number, plain_number


class Element:
    """Values are converted by the meaning of their field, since JSON's types are unreliable."""

    __slots__ = ("_fields", "_raw", "document")

    def __init__(self, raw: Any, document: Any) -> None:
        """`document` is the Document that it lies in, which it only hands on."""
        self._raw = raw
        self.document = document
        if isinstance(raw, dict):
            self._fields: dict[str, Any] = raw
        else:
            self._fields = fields = dict(raw.items())
            for child in raw if len(raw) else ():  # Most are leaves, and an iterator is dear.
                fields[child.tag.rpartition("}")[2]] = child

    def __contains__(self, key: str) -> bool:
        return key in self._fields

    @property
    def id(self) -> str:
        return self.text("id")

    @property
    def body(self) -> str:
        """A characteristic's text."""
        inner = self.text("$text") if isinstance(self._raw, dict) else self._raw.text
        return inner or self.text("value")

    def attributes(self) -> dict[str, str]:
        return {key: self.text(key) for key in self._fields}

    def text(self, key: str, default: str = "") -> str:
        value = self._fields.get(key)
        return value if type(value) is str else default if value is None else as_text(value)

    def texts(self, key: str) -> list[str]:
        """Of an element that may be repeated."""
        value = self._fields.get(key)
        if value is None or isinstance(self._raw, dict) or isinstance(value, str):
            found = value if isinstance(value, list) else [value]
        else:
            found = self._raw.findall("{*}" + key)
        return [text for each in found if (text := as_text(each).strip())]

    def flag(self, key: str, default: bool = False) -> bool:
        value = self._fields.get(key)
        return default if value is None or value == "" else value in ("true", True, "True", "1")

    def number(self, key: str, default: Number = 0) -> Number:
        text = self.text(key)
        if len(text) < 10 and text.isdecimal():
            return int(text)
        number = parse_number(text) if text else None
        return default if number is None else number

    def parts(self, *wrappers: str) -> list["Element"]:
        return [Element(raw, self.document) for raw in self._held(wrappers)]

    def of_parts(self, key: str, *wrappers: str) -> list[str]:
        """One attribute of each, which is much quicker than making the parts."""
        return [as_text(raw.get(key)) for raw in self._held(wrappers)]

    def _held(self, wrappers: Iterable[str]) -> list[Any]:
        found: list[Any] = []
        for wrapper in wrappers:
            held = self._fields.get(wrapper)
            if isinstance(held, list):
                found += [raw for raw in held if isinstance(raw, dict)]
            elif held is not None and hasattr(held, "tag"):
                found += held
        return found


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and (number := parse_number(value)) is not None:
        return plain_number(number)
    if isinstance(value, int | float):
        return str(value)
    return getattr(value, "text", None) or ""
