"""The army as one force, with a child force for each detachment."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product

from armybuilder.catalogue.definitions import Entry, ForceEntry, Slot
from armybuilder.catalogue.effects import CATEGORY, Effect, Effects, Op
from armybuilder.catalogue.english import listed
from armybuilder.catalogue.limits import Bound, Limit, Requirement, Share, Uniform
from armybuilder.catalogue.queries import (
    ALWAYS,
    ANY,
    FORCES,
    NEVER,
    UNIT,
    Not,
    Query,
    Repeat,
    Scope,
    all_of,
)
from armybuilder.sources.datasheets.compiler import tags
from armybuilder.sources.datasheets.compiler.conditions import in_army, requirements
from armybuilder.sources.datasheets.compiler.context import Context
from armybuilder.sources.datasheets.places import Place, former_ids
from armybuilder.sources.datasheets.schema.tables import DetachmentSpec, SlotSpec

_NOT_EMPTY = tags.at_least(
    Query(Scope.SELF, ANY), 1, "a detachment must hold at least one unit; add one or remove it"
)
_SAME_ADVANTAGE = Uniform(
    "advantage",
    UNIT,
    tags.PRIME,
    "every unit must take the same Prime Advantage, but {found}; choose one for them all",
)


def army_force(context: Context, settings: Sequence[Entry]) -> ForceEntry:
    primary = context.army.primary
    primaries = Query(Scope.SELF, tags.tag("kind", primary), FORCES)
    unlocks = dict(_unlock_wordings(context))
    return ForceEntry(
        id="army",
        name=context.army.name,
        is_army=True,
        limits=(
            tags.at_least(primaries, 1, f"it needs a {primary} Detachment; add one"),
            tags.at_most(
                primaries,
                1,
                f"it may have only one {primary} Detachment, but has {{found}}; remove the others",
                f"would be a second {primary} Detachment",
            ),
            *_caps(context),
        ),
        make_slots=tags.ready(Slot(id=each.primary, name=each.name) for each in settings),
        make_forces=tags.ready(
            _detachment(context, spec, place, unlocks)
            for spec, place in context.gathered.detachments.values()
        ),
    )


def _caps(context: Context) -> Iterator[Limit]:
    for cap, cost in product(context.army.caps, tags.POINT_IDS):
        context.roles.find_all(cap.roles, context.place.at("caps"))
        counted = tags.tag("share", " ".join(cap.roles))
        yield Limit(
            counted,
            Bound.MAX,
            Query(Scope.ROSTER, counted, cost),
            cap.percent,
            sentence=(
                f"{listed(cap.roles, 'and')} units cost {{found}} points, but may cost at "
                f"most {cap.percent}% of the limit, which is {{allowed}}; cut {{difference}} "
                "point{difference:|s} from them or raise the limit"
            ),
            share=Share.OF_LIMIT,
            round_up=True,
        )


def _unlock_wordings(context: Context) -> Iterator[tuple[str, Requirement]]:
    """For each tag that some officer opens, what to say when none does."""
    openers: dict[str, list[str]] = {}
    for unlock in context.army.unlocks:
        context.roles.find(unlock.role, context.place.at("unlocks"))
        for kind in context.detachments.find_all(unlock.opens, context.place.at("unlocks")):
            openers.setdefault(kind.tag, []).append(unlock.role)
    for unit, _ in context.gathered.units.values():
        for named in filter(None, map(context.detachments.get, unit.also_unlocks)):
            openers.setdefault(named.tag, []).append(unit.name)
    for opened, names in openers.items():
        who = f"a {listed(names)} unit"
        sentence = (
            f"the army has {{found}} {context.names[opened]} {{found:Detachment|Detachments}}, but "
            f"its officers unlock {{allowed}}{{besides}}; add {who} or remove a detachment"
        )
        yield opened, Requirement(NEVER, f"needs {who} with an unlock to spare", sentence)


def _detachment(
    context: Context, spec: DetachmentSpec, place: Place, unlocks: dict[str, Requirement]
) -> ForceEntry:
    own, kind = tags.tag("detachment", spec.id), tags.tag("kind", spec.kind)
    primary = tags.tag("kind", context.army.primary)
    limits = [_NOT_EMPTY]
    if spec.max_per_army:
        sentence = "an army may have only {allowed}, but this has {found}; remove {difference}"
        reason = "is limited to {allowed} in the army"
        limits.append(
            tags.at_most(Query(Scope.ROSTER, own, FORCES), spec.max_per_army, sentence, reason)
        )
    needed = requirements(context, spec.needs, place)
    if spec.closed:
        needed = (Requirement(NEVER, spec.closed),)
    modes = context.modes.find_all(spec.primary_in, place.at("primary_in"))
    written = {
        role.name: slot
        for slot in spec.slots
        if (role := context.roles.find(slot.role, place.at("slots")))
    }

    def slots_for(role: str) -> Iterable[Slot]:
        if (given := written.get(role)) is None:
            return _no_slots(role)
        return _slots(role, given, *_restriction(context, spec.name, given, place.at("slots")))

    return ForceEntry(
        id=spec.id,
        name=spec.name,
        kind=spec.kind,
        aliases=tuple(spec.aliases),
        former_ids=former_ids(spec.aliases),
        source=spec.source,
        remarks=tuple(spec.remarks),
        open_points=tuple(spec.open_points),
        categories=(own, kind),
        starts=kind == primary or bool(modes),
        limits=tuple(limits),
        uniforms=(_SAME_ADVANTAGE,) if spec.shared_advantages else (),
        requirements=needed,
        needs_unlock=None if spec.closed else unlocks.get(kind) or unlocks.get(own),
        effects=Effects([Effect(CATEGORY, Op.ADD, primary, in_army(modes))] if modes else []),
        # Every role has a slot, if only of size 0, since an advantage may add one of any role.
        make_slots=tags.ready(
            slot
            for role in dict.fromkeys([*written, *context.army.roles])
            for slot in slots_for(role)
        ),
    )


@cache
def _no_slots(role: str) -> tuple[Slot, ...]:
    """The same in every detachment, which keeps the compiled datasheets small."""
    return tuple(_slots(role, None, "", None))


def _slots(
    role: str, spec: SlotSpec | None, restriction: str, accepts: Requirement | None
) -> Iterator[Slot]:
    own, prime = tags.tag("role", role), tags.tag("prime", role)
    room = tags.at_most(
        Query(Scope.PARENT, own),
        spec.count if spec else 0,
        f"it has {{found}} {role} {{found:unit|units}} ({{counted}}) but {{allowed}} {role} "
        "{allowed:slot|slots}; move {difference} to another detachment",
    )
    extra = Repeat(Query(Scope.FORCE, tags.tag("extra-slot", role), deep=True))
    yield Slot(
        id=own,
        name=role,
        remarks=(restriction,) if restriction else (),
        limits=(room,),
        effects=Effects([Effect(room.id, Op.INCREMENT, 1, repeats=((extra,),))]),
        accepts=accepts,
    )
    primes = spec.prime if spec else 0
    yield Slot(
        id=prime,
        name=f"Prime {role}",
        prime_of=own,
        limits=(
            tags.at_most(
                Query(Scope.PARENT, prime, deep=True),
                primes,
                "it has {found} Prime {found:Advantage|Advantages} (on {counted}) but {allowed} "
                f"Prime {role} {{allowed:slot|slots}}; remove {{difference}}",
                f"needs a free Prime {role} slot, and this detachment has "
                + ("no more" if primes else "none"),
            ),
        ),
    )


def _restriction(
    context: Context, home: str, spec: SlotSpec, place: Place
) -> tuple[str, Requirement | None]:
    only = context.units.find_all(spec.only, place.at("only"))
    never = context.units.find_all(spec.never, place.at("never"))
    if not (only or never):
        return "", None
    gate = all_of(
        tags.is_any(Scope.SELF, (unit.tag for unit in only)) if only else ALWAYS,
        Not(tags.is_any(Scope.SELF, (unit.tag for unit in never))),
    )
    words = f"{'only' if only else 'no'} {listed([unit.name for unit in only or never])}"
    reason = f"cannot fill the {spec.role} slots of the {home}, which take {words}"
    return words, Requirement(gate, reason, "move it to another detachment")
