"""The items that an option offers, from every list and table that it names, each once."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from armybuilder.catalogue.definitions import Entry
from armybuilder.catalogue.effects import Effect, Effects, Op
from armybuilder.catalogue.english import with_article
from armybuilder.catalogue.limits import Limit, Requirement
from armybuilder.catalogue.queries import Gate, Query, Repeat, Scope, all_of, any_of
from armybuilder.sources.datasheets.compiler.conditions import needs_provenance, requirements
from armybuilder.sources.datasheets.compiler.context import Context
from armybuilder.sources.datasheets.compiler.items import Items
from armybuilder.sources.datasheets.compiler.tags import (
    POINT_IDS,
    UNIT_MODELS,
    at_most,
    priced,
    tag,
)
from armybuilder.sources.datasheets.places import Place
from armybuilder.sources.datasheets.schema.units import ListOffer, Offer, PricedItem, Terms


@dataclass(frozen=True, slots=True)
class Cap:
    """Counts, across the unit, everything that has its limit's tag."""

    limit: Limit
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Offered:
    item: Entry
    points: int
    heading: str = ""
    requirements: tuple[Requirement, ...] = ()
    caps: tuple[Cap, ...] = ()

    @property
    def gate(self) -> Gate:
        return all_of(*(needed.gate for needed in self.requirements))


def caps_of(terms: Terms, key: str, what: str, single: bool) -> tuple[Cap, ...]:
    query = Query(Scope.ROOT, tag("cap", key), deep=True)
    which = "" if single else " ({counted})"
    excess = f"but {{found}} {{found:does|do}}{which}; remove {{difference}}"
    caps = []
    if terms.max_models:
        sentence = f"only {{allowed}} {{allowed:model|models}} may take {what}, {excess}"
        reason = "is limited to {allowed} {allowed:model|models} in the unit"
        caps.append(Cap(at_most(query, terms.max_models, sentence, reason, f"cap-{key}")))
    if every := terms.one_per:
        reason = f"is limited to one model for every full {every} in the unit"
        sentence = f"one model for every full {every} may take {what}, so {{allowed}} may, {excess}"
        limit = at_most(query, 0, sentence, reason, f"per-{key}")
        more = Effect(limit.id, Op.INCREMENT, 1, repeats=((Repeat(UNIT_MODELS, every),),))
        caps.append(Cap(limit, (more,)))
    return tuple(caps)


def with_terms(
    entry: Entry,
    needed: tuple[Requirement, ...] = (),
    caps: tuple[Cap, ...] = (),
    limits: tuple[Limit, ...] = (),
    effects: tuple[Effect, ...] = (),
) -> Entry:
    """The entry with these added to what it has."""
    own = [*entry.effects.reaching, *(e for field in entry.effects.on.values() for e in field)]
    return replace(
        entry,
        requirements=(*needed, *entry.requirements),
        categories=(*entry.categories, *(cap.limit.query.tag for cap in caps)),
        limits=(*entry.limits, *limits, *(cap.limit for cap in caps)),
        effects=Effects([*own, *effects, *(effect for cap in caps for effect in cap.effects)]),
    )


def offered(
    context: Context, items: Items, offer: Offer, option_id: str, place: Place
) -> Iterator[Offered]:
    for part in offer if isinstance(offer, list) else [offer]:
        if isinstance(part, dict):
            for name, price in part.items():
                if item := items.find(name, place):
                    if not isinstance(price, PricedItem):
                        yield Offered(item, price)
                        continue
                    needed = requirements(context, price.needs, place.at(name))
                    caps = caps_of(
                        price, f"{option_id} {name}", with_article(item.name), single=True
                    )
                    yield Offered(item, price.points, "", needed, caps)
            continue
        terms = part if isinstance(part, ListOffer) else ListOffer.model_construct(list=part)
        if known := context.lists.find(terms.list, place):
            needed = requirements(context, terms.needs, place)
            caps = caps_of(
                terms, f"{option_id} {known.name}", f"one of the {known.name}", single=False
            )
            for member in context.list_items[known]:
                if item := items.find(member.name, member.place):
                    lock = (needs_provenance([member.provenance]),) if member.provenance else ()
                    yield Offered(item, member.points, known.name, (*lock, *needed), caps)


def entries_of(offers: list[Offered]) -> list[Entry]:
    """An item offered in several ways is open if any is, at the lowest price that is open."""
    ways: dict[str, list[Offered]] = {}
    for offer in offers:
        ways.setdefault(offer.item.id, []).append(offer)
    return [_merged(same) for same in ways.values()]


def _merged(ways: list[Offered]) -> Entry:
    easiest = min(ways, key=lambda way: (len(way.requirements), len(way.caps)))
    needed = easiest.requirements
    if needed and len(ways) > 1:
        asked = [[r.reason for r in way.requirements] for way in ways]
        simplest = (one for one in asked if not any(set(other) < set(one) for other in asked))
        reasons = dict.fromkeys(" and ".join(one) for one in simplest)
        gate = any_of(*(way.gate for way in ways))
        needed = (Requirement(gate, ", or ".join(reasons), needed[0].way_out),)
    dearest, *cheaper = sorted(ways, key=lambda way: -way.points)
    discounts = tuple(
        Effect(cost, Op.SET, way.points, way.gate, source=way.heading)
        for way in cheaper
        if way.points != dearest.points
        for cost in POINT_IDS
    )
    entry = replace(easiest.item, heading=easiest.heading, costs=priced(dearest.points))
    return with_terms(entry, needed, easiest.caps, effects=discounts)
