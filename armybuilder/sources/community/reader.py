"""What the readers of one faction's entries, forces and rules share."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from armybuilder.catalogue.effects import NO_EFFECTS, Effect, Effects
from armybuilder.catalogue.limits import Limit
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.origin import UNSORTED, Origin
from armybuilder.sources.community.conditions import Conditions
from armybuilder.sources.community.constraints import Owner, for_both_bounds, read_limits
from armybuilder.sources.community.documents import PUBLICATION, Document
from armybuilder.sources.community.elements import Element
from armybuilder.sources.community.errata import OURS, Conventions, Erratum
from armybuilder.sources.community.info import InfoReader
from armybuilder.sources.community.library import Library
from armybuilder.sources.community.modifiers import Modifiers


class _LaterEffects(Effects):
    """Read on first use: a chart offers scores of detachments, with thousands of conditions."""

    def __init__(self, read: Callable[[], Effects]) -> None:
        self._read = read

    def __getattr__(self, name: str) -> Any:
        effects = self._read()
        for part in Effects.__slots__:
            setattr(self, part, getattr(effects, part))
        return getattr(effects, name)


class Reader:
    """A definition's `sides` are its element, followed by the link to it if there is one."""

    def __init__(self, library: Library, document: Document, conventions: Conventions) -> None:
        self.library = library
        self.document = document
        self.conventions = conventions
        self.conditions = Conditions(library, document.id)
        self.info: InfoReader = InfoReader(self)
        self.modifiers: Modifiers = Modifiers(
            self.conditions, library, self.info.find, conventions.wording
        )
        self._effects: dict[Element, tuple[list[Effect], list[str]]] = {}

    @cached_property
    def documents(self) -> tuple[Document, ...]:
        return self.library.reached_from(self.document)

    @cached_property
    def publications(self) -> dict[str, str]:
        return {
            publication.id: publication.text("name").strip()
            for document in reversed(self.documents)
            for publication in document.all(PUBLICATION)
        }

    def find(self, kinds: Sequence[str], wanted: str, asker: Element) -> tuple[str, Element] | None:
        return self.library.find(kinds, wanted, asker.document, self.document)

    def target(self, kinds: Sequence[str], link: Element) -> tuple[str, Element] | None:
        found = self.find(kinds, link.text("targetId"), link)
        if found is None:
            self.library.dangling(link)
        return found

    def warn_of_cycle(self, link: Element) -> None:
        name = link.text("name").strip() or link.id
        self.library.warn(
            f'{link.document.file}: the link "{name}" leads back to itself or too deep, '
            "and is left out."
        )

    def shown(self, name: str) -> str:
        return self.conventions.wording.shown(name) or name

    def origin(self, sides: Sequence[Element], on_link: bool = False) -> Origin:
        target, link = sides[0], sides[-1]
        return Origin(
            target.text("name"),
            link.text("page") or target.text("page"),
            link.text("publicationId") or target.text("publicationId"),
            int(link.number("sortIndex", target.number("sortIndex", UNSORTED))),
            on_link,
        )

    def source(self, origin: Origin) -> str:
        book = self.publications.get(origin.publication, "")
        return ", ".join(filter(None, (book, origin.page and f"p. {origin.page}")))

    def common(
        self,
        sides: Sequence[Element],
        owner: Owner,
        on_link: bool = False,
        unsupported: Sequence[str] = (),
    ) -> dict[str, Any]:
        """The fields that every kind of definition has."""
        target, link = sides[0], sides[-1]
        own_id, origin = link.id or target.id, self.origin(sides, on_link)
        errata = self.conventions.errata_for(sides, owner)
        written = [*sides, *(erratum.written_on(sides) for erratum in errata)]
        limits: list[Limit] = []
        unsupported = list(unsupported)
        for side in written:
            for limit in read_limits(self.conditions, side, owner, own_id, target.id):
                if isinstance(limit, Limit):
                    limits.append(limit if side in sides else replace(limit, note=OURS))
                else:
                    unsupported.append(str(limit))
        effects = partial(self._all_effects, written, sides, errata, limits)
        own_name = origin.name.strip()
        # A slot's name stays, since it says what the slot is kept for.
        name = own_name if owner is Owner.SLOT else self.shown(own_name)
        aliases = tuple(target.texts("alias")) if "alias" in target else ()
        return {
            "id": own_id,
            "target_id": target.id if link is not target else "",
            "name": name,
            "written_name": own_name if name != own_name else "",
            "aliases": (*aliases, own_name) if name != own_name else aliases,
            "source": self.source(origin),
            "hidden": target.flag("hidden") or link.flag("hidden"),
            "costs": _costs(written),
            "limits": tuple(limits),
            "uniforms": tuple(erratum.uniform for erratum in errata if erratum.uniform),
            "remarks": tuple(erratum.remark for erratum in errata if erratum.remark),
            "effects": _LaterEffects(effects) if owner is Owner.FORCE else effects(),
            "unreadable": tuple(unsupported),
            "origin": origin,
            "make_info": lambda: self.info.within(*sides),
        }

    def _all_effects(
        self,
        written: Sequence[Element],
        sides: Sequence[Element],
        errata: Sequence[Erratum],
        limits: Sequence[Limit],
    ) -> Effects:
        effects: list[Effect] = []
        unsupported: list[str] = []
        for side in written:
            found, faulty = self._effects_of(side)
            if errata and side in sides:
                found = [each for each in found if not any(e.replaces(each) for e in errata)]
            effects += found
            unsupported += faulty
        if effects and any(limit.id.endswith("-max") for limit in limits):
            effects = for_both_bounds(effects, written)
        return Effects(effects, unsupported) if effects or unsupported else NO_EFFECTS

    def _effects_of(self, side: Element) -> tuple[list[Effect], list[str]]:
        if "modifiers" not in side and "modifierGroups" not in side:
            return [], []
        if (known := self._effects.get(side)) is None:
            unsupported: list[str] = []
            known = self._effects[side] = self.modifiers.read(side, unsupported), unsupported
        return known


def _costs(sides: Sequence[Element]) -> dict[str, Number]:
    return {
        cost.text("typeId") or cost.text("costTypeId"): cost.number("value")
        for side in sides
        for cost in side.parts("costs")
    }
