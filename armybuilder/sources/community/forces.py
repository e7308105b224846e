"""Force entries, their slots, and categories."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from armybuilder.catalogue.definitions import Definition, ForceEntry, Slot
from armybuilder.catalogue.effects import HIDDEN
from armybuilder.sources.community.constraints import Owner
from armybuilder.sources.community.documents import CATEGORY, FORCE
from armybuilder.sources.community.elements import Element
from armybuilder.sources.community.reader import Reader


class ForceReader:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._children: dict[Element, list[ForceEntry]] = {}

    def top(self) -> list[ForceEntry]:
        documents = sorted(
            self._reader.documents, key=lambda d: d is not self._reader.library.system
        )
        return self._within([document.root for document in documents])

    def _within(self, owners: Sequence[Element]) -> list[ForceEntry]:
        for owner in owners:
            if owner not in self._children:
                found = [self._force([element]) for element in owner.parts("forceEntries")]
                for link in owner.parts("forceEntryLinks"):
                    if linked := self._reader.target((FORCE,), link):
                        found.append(self._force([linked[1], link]))
                self._children[owner] = found
        return [force for owner in owners for force in self._children[owner]]

    def _force(self, sides: Sequence[Element]) -> ForceEntry:
        fields = self._reader.common(sides, Owner.FORCE)
        return ForceEntry(
            **fields,
            kind=self._reader.conventions.kind_of(fields["written_name"] or fields["name"]),
            is_army=self._is_army(sides),
            make_owners=lambda: self._owners(sides),
            make_slots=lambda: self._slots(sides),
            make_forces=lambda: self._within(sides),
        )

    def _is_army(self, sides: Sequence[Element]) -> bool:
        conventions = self._reader.conventions
        slots = (slot for side in sides for slot in side.of_parts("targetId", "categoryLinks"))
        if not {sides[0].id, *slots}.isdisjoint(conventions.armies):
            return True
        held = (side.of_parts("name", "forceEntries", "forceEntryLinks") for side in sides)
        kinds = (conventions.kind_of(name) for names in held for name in names)
        return bool(conventions.primary) and conventions.primary in kinds

    def _owners(self, sides: Sequence[Element]) -> list[str]:
        """The catalogues that the modifiers which reveal it ask for, unless one is this one."""
        modifiers = [part for side in sides for part in side.parts("modifiers")]
        found = [m for m in modifiers if m.text("field") == HIDDEN and not m.flag("value")]
        for element in found:
            found += element.parts("conditionGroups", "conditions")
        asked = [each.text("childId") for each in found if each.text("type") == "instanceOf"]
        owners = dict.fromkeys(filter(None, map(self._reader.library.catalogues.get, asked)))
        return (
            []
            if self._reader.document in owners
            else [self._reader.shown(owner.name) for owner in owners]
        )

    def _slots(self, sides: Sequence[Element]) -> list[Slot]:
        # A category may be linked twice, and then has one slot with the rules of both.
        links: dict[str, list[Element]] = {}
        for link in (link for side in sides for link in side.parts("categoryLinks")):
            if linked := self._reader.target((CATEGORY,), link):
                links.setdefault(linked[1].id, [linked[1]]).append(link)
        by_name = {
            written[0].text("name").strip().casefold(): category
            for category, written in links.items()
        }
        conventions = self._reader.conventions
        prefix = conventions.prime_prefix.casefold()
        primes = {
            category: by_name.get(name.removeprefix(prefix), category)
            for name, category in by_name.items()
            if prefix and name.startswith(prefix)
        }
        return [
            Slot(
                **self._reader.common(written, Owner.SLOT),
                prime_of=primes.get(category, ""),
                for_settings=category in (*conventions.settings, *conventions.notices),
            )
            for category, written in links.items()
        ]


class Categories(Mapping[str, Definition]):
    """Each is read when something first carries it."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._read: dict[str, Definition] = {}

    def __getitem__(self, category: str) -> Definition:
        if (known := self._read.get(category)) is None:
            fields = self._reader.common([self._elements[category]], Owner.SLOT)
            known = self._read[category] = Definition(**fields)
        return known

    def __iter__(self) -> Iterator[str]:
        return iter(self._elements)

    def __len__(self) -> int:
        return len(self._elements)

    @cached_property
    def _elements(self) -> dict[str, Element]:
        documents = reversed(self._reader.documents)
        return {element.id: element for document in documents for element in document.all(CATEGORY)}
