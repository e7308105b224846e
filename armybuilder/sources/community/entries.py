"""Selection entries and their groups."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from armybuilder.catalogue.definitions import NO_DEFAULT, Entry, Group
from armybuilder.catalogue.limits import Association
from armybuilder.catalogue.queries import UPGRADE
from armybuilder.files import limits
from armybuilder.sources.community.conditions import Unsupported
from armybuilder.sources.community.constraints import Owner, read_association
from armybuilder.sources.community.documents import ASSOCIATION, CATEGORY, ENTRY, GROUP, LINK
from armybuilder.sources.community.elements import Element
from armybuilder.sources.community.reader import Reader

_WRAPPERS = {"selectionEntries": ENTRY, "entryLinks": "", "selectionEntryGroups": GROUP}
MOST_IN_A_GROUP = 10_000
_OVERSIZED = "a group that nests too deep or holds too much"
_DIGITS = re.compile(r"(\d{1,18})")


@dataclass(frozen=True, slots=True)
class _Plan:
    """A group, which is made afresh at each place of use: the engine knows groups by identity."""

    bare: Group
    sides: Sequence[Element]


@dataclass(slots=True)
class _Expansion:
    """Groups that link groups can multiply beyond all reason."""

    room: int = MOST_IN_A_GROUP
    trail: list[Element] = field(default_factory=list)


class EntryReader:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._written: dict[tuple[Element, bool], list[Entry | _Plan]] = {}
        self._oversized: set[Element] = set()

    def roots(self) -> list[Entry | Group]:
        """The faction's own, the game system's, and those that any link in the chain imports."""
        reader = self._reader
        offered = dict.fromkeys((reader.document, reader.library.system), False)
        for document in reader.documents:
            for linked, link in reader.library.links(document):
                if link.flag("importRootEntries"):
                    offered.setdefault(linked, True)
        found = [
            member
            for document, imported in offered.items()
            for member in self._read(document.root, imported=imported)
        ]
        return self._expanded(found, _Expansion())

    def _members(self, sides: Sequence[Element], expansion: _Expansion) -> list[Entry | Group]:
        found: list[Entry | _Plan] = []
        for position, side in enumerate(sides):
            key = side, position > 0
            if key not in self._written:
                self._written[key] = list(self._read(side, on_link=position > 0))
            found += self._written[key]
        return self._expanded(found, expansion)

    def _expanded(
        self, found: Iterable[Entry | _Plan], expansion: _Expansion
    ) -> list[Entry | Group]:
        members: list[Entry | Group] = []
        for member in found:
            expansion.room -= 1
            if isinstance(member, Entry):
                members.append(member)
            elif member.sides[0] in expansion.trail:
                self._reader.warn_of_cycle(member.sides[-1])
            elif expansion.trail:
                members.append(self._group(member, expansion))
            else:
                members.append(self._outermost_group(member))
        role = self._reader.conventions.wording.role
        if all(role(member.name).is_known for member in members):
            return sorted(members, key=lambda member: role(member.name).rank)
        return sorted(members, key=member_order)

    def _outermost_group(self, plan: _Plan) -> Group:
        if plan.sides[0] not in self._oversized:
            try:
                return self._group(plan, _Expansion())
            except Unsupported:
                self._oversized.add(plan.sides[0])
        return replace(plan.bare, limits=(), unreadable=(_OVERSIZED,))

    def _group(self, plan: _Plan, expansion: _Expansion) -> Group:
        if expansion.room < 0 or len(expansion.trail) >= limits.MAX_LINK_DEPTH:
            raise Unsupported(_OVERSIZED)
        expansion.trail.append(plan.sides[0])
        members = self._members(plan.sides, expansion)
        expansion.trail.pop()
        default = self._default(plan, members)
        return replace(plan.bare, default=default, make_members=lambda: members)

    def _default(self, plan: _Plan, members: Sequence[Entry | Group]) -> str:
        """A group that was copied often still names a link in the original, to the same entry."""
        written = plan.bare.default
        if written in ("", NO_DEFAULT) or any(written in member.ids for member in members):
            return written
        if link := self._reader.find((LINK,), written, plan.sides[0]):
            nested = (member.options.values() for member in members if isinstance(member, Group))
            if not any(written == option.entry.id for options in nested for option in options):
                return link[1].text("targetId")
        return written

    def _read(
        self, owner: Element, on_link: bool = False, imported: bool = False
    ) -> Iterator[Entry | _Plan]:
        conventions = self._reader.conventions
        prime = conventions.holds_primes(owner)
        for wrapper, kind in _WRAPPERS.items():
            for element in owner.parts(wrapper):
                if imported and not element.flag("import", True):
                    continue
                sides, found = [element], kind
                if not kind:
                    wants_group = element.text("type") == GROUP
                    kinds = (GROUP, ENTRY) if wants_group else (ENTRY, GROUP)
                    if (linked := self._reader.target(kinds, element)) is None:
                        continue
                    sides, found = [linked[1], element], linked[0]
                if found == ENTRY:
                    yield self._entry(sides, on_link)
                else:
                    fields = self._reader.common(sides, Owner.GROUP, on_link)
                    categories, _ = self._categories(sides)
                    bare = Group(
                        **fields,
                        categories=categories,
                        default=conventions.default_of(sides),
                        flatten=any(side.flag("flatten") for side in sides),
                        prime=prime,
                    )
                    yield _Plan(bare, sides)

    def _entry(self, sides: Sequence[Element], on_link: bool) -> Entry:
        target = sides[0]
        unsupported: list[str] = []
        associations = tuple(self._associations(sides, unsupported))
        categories, primary = self._categories(sides)
        conventions = self._reader.conventions
        is_notice = not {target.id, primary}.isdisjoint(conventions.notices)
        return Entry(
            **self._reader.common(sides, Owner.SELECTION, on_link, unsupported),
            categories=categories,
            primary=primary,
            type=target.text("subType") or target.text("type") or UPGRADE,
            default_amount=sides[-1].text("defaultAmount") or target.text("defaultAmount"),
            step=max(1, int(sides[-1].number("step", target.number("step")))),
            collective=any(side.flag("collective") for side in sides),
            setting=is_notice or not {target.id, primary}.isdisjoint(conventions.settings),
            bookkeeping=is_notice or conventions.is_bookkeeping(target.text("name")),
            holds_primes=conventions.holds_primes(target),
            associations=associations,
            make_members=lambda: self._members(sides, _Expansion()),
        )

    def _categories(self, sides: Sequence[Element]) -> tuple[tuple[str, ...], str]:
        """All of them, and the primary one."""
        categories: list[str] = []
        primary = ""
        for side in sides:
            links = [
                link
                for link in side.parts("categoryLinks")
                if self._reader.target((CATEGORY,), link)
            ]
            categories += (link.text("targetId") for link in links)
            primary = next(
                (link.text("targetId") for link in links if link.flag("primary")), primary
            )
        return tuple(dict.fromkeys(categories)), primary

    def _associations(
        self, sides: Sequence[Element], unsupported: list[str]
    ) -> Iterator[Association]:
        for side in sides:
            written = [[element] for element in side.parts("associations")]
            for link in side.parts("associationLinks"):
                if linked := self._reader.target((ASSOCIATION,), link):
                    written.append([linked[1], link])
            for elements in written:
                try:
                    yield read_association(self._reader.modifiers, elements, unsupported)
                except Unsupported as construct:
                    unsupported.append(str(construct))


def member_order(member: Entry | Group) -> tuple[int, bool, list[str | int]]:
    return (
        member.origin.sort_index,
        isinstance(member, Group),
        name_order(member.written_name or member.name),
    )


def name_order(name: str) -> list[str | int]:
    """Ignores case, and compares runs of digits as numbers."""
    return [int(part) if at % 2 else part for at, part in enumerate(_DIGITS.split(name.casefold()))]
