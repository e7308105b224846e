"""Limits that can never count: they look at a scope's children, and their owner lies deeper."""

from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.catalogue.queries import SELECTIONS, Scope
from armybuilder.files import limits
from armybuilder.sources.community.documents import ENTRY, GROUP, Document
from armybuilder.sources.community.elements import Element
from armybuilder.sources.community.library import Library

_ALWAYS_NEAR = ("", Scope.PARENT, Scope.SELF)


class Uncounted(NamedTuple):
    """A limit on its way up to its scope."""

    file: str
    name: str  # Of its owner.
    id: str
    scope: str


def looks_one_level_down(constraint: Element) -> bool:
    """It counts its own owner, from a scope that may lie more than one level above that."""
    return (
        constraint.text("scope") not in _ALWAYS_NEAR
        and not constraint.flag("includeChildSelections")
        and constraint.text("field") in ("", SELECTIONS)
        and constraint.flag("shared", True)
        and not constraint.text("childId")
    )


class UncountedLimits:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._known: dict[tuple[Document, str], tuple[set[Uncounted], set[Uncounted]]] = {}
        self._reported: set[Uncounted] = set()

    def in_file(self, document: Document) -> Iterator[tuple[Uncounted, str]]:
        """Each once, with the name of the first root entry in which it counts nothing."""
        for sides in self._members(document.root):
            near, far = self._below(sides, 0)
            ids = [Scope.ROOT, *(side.id for side in sides)]
            if kind := sides[0].text("type"):
                far |= {each for each in near if not _ends_at(each.scope, kind, ids)}
            for found in sorted(far - self._reported):
                self._reported.add(found)
                yield found, _name(sides[0])

    def _below(self, sides: list[Element], depth: int) -> tuple[set[Uncounted], set[Uncounted]]:
        """The limits of its own members, and those further down whose scope is still above."""
        near: set[Uncounted] = set()
        far: set[Uncounted] = set()
        for side in sides if depth < limits.MAX_LINK_DEPTH else ():
            if (key := (side.document, side.id)) not in self._known:
                self._known[key] = set(), set()  # Links may lead back here.
                self._known[key] = self._written_below(side, depth)
            near |= self._known[key][0]
            far |= self._known[key][1]
        return near, far

    def _written_below(self, owner: Element, depth: int) -> tuple[set[Uncounted], set[Uncounted]]:
        near: set[Uncounted] = set()
        far: set[Uncounted] = set()
        for sides in self._members(owner):
            ids, kind = [side.id for side in sides], sides[0].text("type")
            near.update(
                Uncounted(
                    side.document.file,
                    _name(sides[0]),
                    constraint.id,
                    constraint.text("scope").removesuffix("-self"),
                )
                for side in sides
                for constraint in side.parts("constraints")
                if looks_one_level_down(constraint) and constraint.text("scope") not in ids
            )
            its_own, deeper = self._below(sides, depth + 1)
            unmet = {each for each in its_own if not _ends_at(each.scope, kind, ids)}
            # A group has no type, and is no level of the list.
            (far if kind else near).update(unmet)
            far |= deeper
        return near, far

    def _members(self, owner: Element) -> Iterator[list[Element]]:
        yield from ([each] for each in owner.parts("selectionEntries", "selectionEntryGroups"))
        for link in owner.parts("entryLinks"):
            if found := self._library.find((ENTRY, GROUP), link.text("targetId"), link.document):
                yield [found[1], link]


def _ends_at(scope: str, kind: str, ids: list[str]) -> bool:
    if scope in (Scope.MODEL_OR_UNIT, Scope.NON_UPGRADE):
        return kind in (Scope.MODEL, Scope.UNIT)
    return scope in (kind, *ids) or (scope == Scope.GROUP and not kind)


def _name(element: Element) -> str:
    return element.text("name").strip().rstrip(":") or element.id
