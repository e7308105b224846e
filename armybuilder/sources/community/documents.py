"""One game system or catalogue file. Its header is read at once, and the rest when needed."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from armybuilder.files.archives import is_zip, unzip_single
from armybuilder.files.errors import InputError
from armybuilder.files.parsing import parse_json, parse_xml
from armybuilder.files.reading import decode_text
from armybuilder.sources.community.elements import Element, as_text

GAME_SYSTEM = "gameSystem"
CATALOGUE = "catalogue"

ENTRY = "selectionEntry"
GROUP = "selectionEntryGroup"
LINK = "entryLink"
FORCE = "forceEntry"
CATEGORY = "categoryEntry"
RULE = "rule"
PROFILE = "profile"
INFO_GROUP = "infoGroup"
PROFILE_TYPE = "profileType"
PUBLICATION = "publication"
ASSOCIATION = "association"

# The wrappers in which JSON keeps each kind of element that can be named by id.
_WRAPPERS = {
    "sharedSelectionEntries": ENTRY,
    "selectionEntries": ENTRY,
    "sharedSelectionEntryGroups": GROUP,
    "selectionEntryGroups": GROUP,
    "entryLinks": LINK,
    "sharedForceEntries": FORCE,
    "forceEntries": FORCE,
    "forceEntryLinks": "forceEntryLink",
    "categoryEntries": CATEGORY,
    "sharedRules": RULE,
    "sharedRule": RULE,
    "rules": RULE,
    "sharedProfiles": PROFILE,
    "profiles": PROFILE,
    "sharedInfoGroups": INFO_GROUP,
    "infoGroups": INFO_GROUP,
    "profileTypes": PROFILE_TYPE,
    "publications": PUBLICATION,
    "sharedAssociations": ASSOCIATION,
    "associations": ASSOCIATION,
}
_XML_START = re.compile(rb"""<(gameSystem|catalogue)(?:\s+[\w:]+=(?:"[^"]*"|'[^']*'))*\s*>""")
_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"(gameSystem|catalogue)"\s*:')
_ENDS = 4096


class Document:
    def __init__(self, file: str, data: bytes) -> None:
        """`kind` is empty for JSON that is something else. Raises InputError if it is broken."""
        self.file = file
        self.fault: InputError | None = None  # Found after its header had been accepted.
        self._elements: dict[tuple[str, str], Element] = {}
        self._raw: Any = None
        try:
            self._data = unzip_single(data) if is_zip(data) else data
            self.declares_costs = b"costTypes" in self._data or b"\0" in self._data[:_ENDS]
            self.kind, header = _skim(self._data) or self._parse()
        except InputError as error:
            raise error.in_file(file) from None
        self.header = Element(header, self)
        self.id = self.header.id
        self.name = self.header.text("name").strip()

    @cached_property
    def root(self) -> Element:
        if self._raw is None:
            try:
                self._parse()
            except InputError as error:
                self.fault, self._raw = error.in_file(self.file), {}
        return Element(self._raw, self)

    def find(self, kind: str, wanted: str) -> Element | None:
        if (element := self._elements.get((kind, wanted))) is None:
            if (raw := self._index[kind].get(wanted)) is not None:
                element = self._elements[kind, wanted] = Element(raw, self)
        return element

    def all(self, kind: str) -> Iterator[Element]:
        return filter(None, (self.find(kind, each) for each in self._index[kind]))

    def attributes(self) -> Iterator[Any]:
        """Every element at any depth, as something with a `get` for its attributes."""
        assert self.root
        if not isinstance(self._raw, dict):
            yield from self._raw.iter()
            return
        found = [self._raw]
        for raw in found:
            lists = (held for held in raw.values() if isinstance(held, list))
            found += (child for held in lists for child in held if isinstance(child, dict))
        yield from found

    @cached_property
    def _index(self) -> dict[str, dict[str, Any]]:
        index: dict[str, dict[str, Any]] = {kind: {} for kind in _WRAPPERS.values()}
        assert self.root
        if isinstance(self._raw, dict):
            _index_json(self._raw, index)
        else:
            namespace = self._raw.tag.removesuffix(self.kind)
            by_tag = {namespace + kind: found for kind, found in index.items()}
            for raw in self._raw.iter(*by_tag):
                by_tag[raw.tag].setdefault(raw.get("id", ""), raw)
        return index

    def _parse(self) -> tuple[str, Any]:
        data, self._data = self._data, b""
        if _is_json(data):
            top = parse_json(data, typed=not _JSON_START.match(data))
            for kind in (GAME_SYSTEM, CATALOGUE):
                if isinstance(top, dict) and isinstance(top.get(kind), dict):
                    self._raw = top[kind]
                    return kind, self._raw
            self._raw = {}
            return "", {}
        self._raw = parse_xml(data)
        kind = self._raw.tag.rpartition("}")[2]
        if kind not in (GAME_SYSTEM, CATALOGUE):
            raise InputError(f"it holds a {kind[:40]}, not a game system or a catalogue")
        return kind, self._raw


def may_be_data(file: str, data: bytes) -> bool:
    """Repositories hold other JSON too, which is no concern of ours even if it is broken."""
    if file.lower().endswith((".gst", ".cat", ".gstz", ".catz")):
        return True
    if is_zip(data):
        return not file.lower().endswith(".rosz")
    start = data[:_ENDS].replace(b"\0", b"")
    return re.search(rb'<(gameSystem|catalogue)\s|"(gameSystem|catalogue)"\s*:', start) is not None


def _is_json(data: bytes) -> bool:
    first = re.search(rb"[<{\[]", data[:_ENDS])
    return first[0] != b"<" if first else decode_text(data).lstrip().startswith(("{", "["))


def _skim(data: bytes) -> tuple[str, Any] | None:
    """The header of a tidy file that ends as it should; None if it takes a full reading."""
    try:
        if start := _JSON_START.match(data):
            return _skim_json(data, start)
        start = _XML_START.search(data, 0, _ENDS)
        if start is None or b"<!" in data[: start.start()]:
            return None
        end = b"</" + start[1] + b">"
        if not data[-_ENDS:].rstrip().endswith(end):
            return None
        return start[1].decode(), parse_xml(start[0] + end)
    except InputError:
        return None


def _skim_json(data: bytes, start: re.Match[bytes]) -> tuple[str, Any] | None:
    """New Recruit writes the attributes before or after all the arrays."""
    first, last = data.find(b"["), data.rfind(b"]")
    if not 0 < first < _ENDS or len(data) - last > _ENDS:
        return None
    kind = start[1].decode()
    header = parse_json(data[: first + 1] + data[last:])[kind]
    needed = ("id", "name", "revision", *(("library", "gameSystemId") if kind == CATALOGUE else ()))
    return (kind, header) if isinstance(header, dict) and header.keys() >= {*needed} else None


def _index_json(raw: dict[str, Any], index: dict[str, dict[str, Any]]) -> None:
    for wrapper, held in raw.items():
        if wrapper in _WRAPPERS and isinstance(held, list):
            found = index[_WRAPPERS[wrapper]]
            for child in held:
                if isinstance(child, dict):
                    found.setdefault(as_text(child.get("id")), child)
                    _index_json(child, index)
