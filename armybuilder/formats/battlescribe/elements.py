"""One way to read a roster's tree, whether it was written as XML or as JSON."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Protocol

from armybuilder.catalogue.numbers import Number, parse_number
from armybuilder.files.archives import is_zip, unzip_single
from armybuilder.files.errors import InputError, Remedy
from armybuilder.files.parsing import parse_json, parse_xml
from armybuilder.files.reading import decode_text

if TYPE_CHECKING:
    from lxml.etree import _Element

_OPENING = re.compile(r"\s*+(?:```[\w-]*+\s*+)?+(?://.*+\s*+)*+([<{])")
_ROSTER_KEY = re.compile(r'["“](?:roster["”]\s*+:\s*+\{|option_id["”]\s*+:)')
_GAME_DATA = ("catalogue", "gameSystem")

_STORED_LIST = (
    "this is New Recruit's own stored list, which only New Recruit can read; "
    "open the list there and use Export to save it as .rosz, .ros or JSON"
)
_NOT_A_ROSTER = "this is not a BattleScribe or New Recruit roster"


class Element(Protocol):
    @property
    def place(self) -> str: ...

    def text(self, key: str) -> str:
        """An attribute, or the text of a child such as customNotes; empty if there is none."""

    def children(self, wrapper: str) -> Iterator["Element"]: ...


class _XmlElement:
    def __init__(self, element: "_Element") -> None:
        self._element = element

    @property
    def place(self) -> str:
        return f"line {self._element.sourceline}"

    def text(self, key: str) -> str:
        return self._element.get(key) or self._element.findtext("{*}" + key) or ""

    def children(self, wrapper: str) -> Iterator[Element]:
        for found in self._element.iterchildren("{*}" + wrapper):
            yield from map(_XmlElement, found)


class _JsonElement:
    def __init__(self, values: dict[str, Any], place: str) -> None:
        self._values = values
        self.place = place

    def text(self, key: str) -> str:
        # New Recruit turns whatever looks like a number or a flag into one, even a name.
        value = self._values.get(key)
        if isinstance(value, dict | list):
            raise InputError(f'"{key}" should be text or a number', place=self.place)
        if isinstance(value, bool):
            return str(value).lower()
        return "" if value is None else str(value)

    def children(self, wrapper: str) -> Iterator[Element]:
        members = self._values.get(wrapper) or []
        if not isinstance(members, list) or not all(isinstance(m, dict) for m in members):
            raise InputError(f'"{wrapper}" should be a list of objects', place=self.place)
        for index, member in enumerate(members):
            yield _JsonElement(member, f"{self.place}.{wrapper}[{index}]")


def number_in(element: Element, key: str) -> Number | None:
    """None if it is left out."""
    if not (written := element.text(key).strip()):
        return None
    if (number := parse_number(written)) is None:
        raise InputError(f'{key} should be a number, not "{written[:40]}"', place=element.place)
    return number


def looks_like_roster(data: bytes) -> bool:
    """Whether `parse_roster` is the reader to try, if only for its advice."""
    if is_zip(data):
        return True
    try:
        text = decode_text(data)
    except InputError:
        return False
    opening = _OPENING.match(text)
    return opening is not None and (opening[1] == "<" or bool(_ROSTER_KEY.search(text)))


def roster_element(data: bytes) -> Element:
    if is_zip(data):
        data = unzip_single(data)
    text = decode_text(data)
    opening = _OPENING.match(text)
    if opening is None:
        raise InputError(_NOT_A_ROSTER if text.strip() else "the file is empty")
    return _xml_roster(data) if opening[1] == "<" else _json_roster(data)


def _xml_roster(data: bytes) -> Element:
    root = parse_xml(data)
    tag = str(root.tag).rpartition("}")[2]
    if tag == "html":
        raise InputError("this is a web page; export the list as .rosz or .ros instead")
    if tag != "roster":
        raise _not_a_roster(is_game_data=tag in _GAME_DATA)
    return _XmlElement(root)


def _json_roster(data: bytes) -> Element:
    top = parse_json(data)
    if isinstance(top.get("roster"), dict):
        return _JsonElement(top["roster"], "roster")
    army = top.get("army", top)
    if isinstance(army, dict) and "option_id" in army:
        raise InputError(_STORED_LIST)
    raise _not_a_roster(is_game_data=any(key in top for key in _GAME_DATA))


def _not_a_roster(is_game_data: bool) -> InputError:
    if is_game_data:
        return InputError("this is game data, not a list", remedy=Remedy.ADD_DATA)
    return InputError(_NOT_A_ROSTER)
