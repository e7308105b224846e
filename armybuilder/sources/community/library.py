"""The files of one game system, and which of them each file can see."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

from armybuilder.files.errors import InputError
from armybuilder.sources.community.documents import (
    CATALOGUE,
    CATEGORY,
    ENTRY,
    FORCE,
    GAME_SYSTEM,
    GROUP,
    LINK,
    Document,
    may_be_data,
)
from armybuilder.sources.community.elements import Element, as_text

_MOST_NAMED = 6
_GENERATED_ID = re.compile(r"[0-9a-f]{1,12}(-[0-9a-f]{1,12}){3,}(-min|-max)?", re.IGNORECASE)


class Library:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        found = [Document(name, data) for name, data in files.items() if may_be_data(name, data)]
        self.warnings: list[str] = []
        self.added_ids: set[str] = set()  # Of the constraints that errata add.
        self.opened: dict[Document, None] = {}
        self.system = _game_system(found)
        self.catalogues: dict[str, Document] = {}
        self._reached: dict[Document, tuple[Document, ...]] = {}
        self._names: dict[str, str] = {}
        self._dangling: dict[Document, tuple[int, dict[str, None]]] = {}
        for document in sorted(found, key=lambda each: -each.header.number("revision")):
            if document.kind and document is not self.system:
                self._shelve(document)

    @cached_property
    def cost_types(self) -> dict[str, Element]:
        declaring = (each for each in self.catalogues.values() if each.declares_costs)
        found: dict[str, Element] = {}
        for document in (self.system, *declaring):
            for element in document.root.parts("costTypes"):
                found.setdefault(element.id, element)
        return found

    @cached_property
    def ids(self) -> set[str]:
        """Every one that any file defines. This reads them all."""
        defined: set[str] = set()
        for document in (self.system, *self.catalogues.values()):
            for element in document.attributes():
                written = as_text(element.get("id"))
                defined.add(written)
                if element.get("type") == "exactly":
                    defined.update((f"{written}-min", f"{written}-max"))
        return defined

    @cached_property
    def _type_ids(self) -> set[str]:
        """A profile may have columns that no profile type declares."""
        documents = (self.system, *self.catalogues.values())
        return {as_text(e.get("typeId")) for document in documents for e in document.attributes()}

    def may_be_id(self, written: str) -> bool:
        """An id whose owner has been deleted still is one, unlike a word that we do not know."""
        if _GENERATED_ID.fullmatch(written) or written in self.added_ids:
            return True
        return written in self.cost_types or written in self.ids or written in self._type_ids

    def missing_for(self, start: Document) -> dict[str, bool]:
        """The names of the absent files that it needs, and whether each gives root entries."""
        missing: dict[str, bool] = {}
        for document in self.reached_from(start):
            for link in document.root.parts("catalogueLinks"):
                if link.text("targetId") not in self.catalogues:
                    name = link.text("name").strip() or link.text("targetId")
                    missing[name] = missing.get(name) or link.flag("importRootEntries")
        return missing

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def dangling(self, link: Element, name: str = "") -> None:
        """Each file has one warning, which grows to name what it lacks."""
        document = link.document
        at, names = self._dangling.setdefault(document, (len(self.warnings), {}))
        names[name or link.text("name").strip() or link.text("targetId")] = None
        self.warnings[at : at + 1] = [
            f"{document.file} refers to what no file here defines, so these are left out: "
            f"{a_few_of(names)}."
        ]

    def reached_from(self, start: Document) -> tuple[Document, ...]:
        """The file, the game system and all that they link, in the order of search."""
        if (known := self._reached.get(start)) is None:
            seen = list(dict.fromkeys((start, self.system)))
            for document in seen:
                seen += {linked: None for linked, _ in self.links(document) if linked not in seen}
            known = self._reached[start] = tuple(seen)
        return known

    def links(self, document: Document) -> Iterator[tuple[Document, Element]]:
        root = document.root
        if document not in self.opened:
            self.opened[document] = None
            self._names.clear()
        if document.fault:
            self.warn(f"{document.fault}; the file is left out.")
        for link in root.parts("catalogueLinks"):
            if linked := self.catalogues.get(link.text("targetId")):
                yield linked, link
            else:
                name = link.text("name").strip() or link.text("targetId")
                self.warn(f'{document.file} needs the catalogue "{name}", which this data lacks.')

    def find(
        self, kinds: Sequence[str], wanted: str, *starts: Document
    ) -> tuple[str, Element] | None:
        for start in starts:
            for document in self.reached_from(start):
                for kind in kinds:
                    if wanted and (found := document.find(kind, wanted)):
                        return kind, found
        return None

    def name_of(self, tag: str) -> str:
        if (name := self._names.get(tag)) is None:
            named = (
                found.text("name").strip()
                for document in tuple(self.opened)
                for kind in (CATEGORY, ENTRY, GROUP, LINK, FORCE)
                if tag and (found := document.find(kind, tag))
            )
            catalogue = self.catalogues.get(tag)
            name = self._names[tag] = catalogue.name if catalogue else next(named, "")
        return name

    def _shelve(self, document: Document) -> None:
        system = document.header.text("gameSystemId", self.system.id)
        if document.kind == GAME_SYSTEM and document.id == self.system.id:
            self.warn(f"{document.file} is left out, as it repeats {self.system.file}.")
        elif document.kind == GAME_SYSTEM or system != self.system.id:
            self.warn(f"{document.file} is left out, as it is not for {self.system.name}.")
        elif (kept := self.catalogues.setdefault(document.id, document)) is not document:
            self.warn(f"{document.file} is left out, as it has the same id as {kept.file}.")


def a_few_of(names: Collection[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(islice(names, _MOST_NAMED)) + more


def _game_system(documents: Sequence[Document]) -> Document:
    """The one that most catalogues are written for."""
    users = Counter(d.header.text("gameSystemId") for d in documents if d.kind == CATALOGUE)
    if systems := [document for document in documents if document.kind == GAME_SYSTEM]:
        return max(systems, key=lambda system: (users[system.id], system.header.number("revision")))
    if users:
        raise InputError(
            "there is no game system file (.gst) with the catalogues; give the whole folder or zip"
        )
    raise InputError("there is no game system or catalogue here (.gst, .cat, .gstz, .catz or JSON)")
