"""The group of Prime Advantages that every unit shares."""

from collections.abc import Iterator

from armybuilder.catalogue.definitions import Entry, Group
from armybuilder.catalogue.effects import CATEGORY, HIDDEN, Effect, Effects, Layer, Op, Reach
from armybuilder.catalogue.english import listed
from armybuilder.catalogue.info import RuleRef
from armybuilder.catalogue.limits import Requirement
from armybuilder.catalogue.queries import CountWhere, Not, Relation, Scope, all_of
from armybuilder.sources.datasheets.compiler import tags
from armybuilder.sources.datasheets.compiler.changes import UNITS_MODELS, Changes
from armybuilder.sources.datasheets.compiler.conditions import in_detachment, requirements, who_gate
from armybuilder.sources.datasheets.compiler.context import Context, Known
from armybuilder.sources.datasheets.compiler.library import explained_rule
from armybuilder.sources.datasheets.compiler.options import MEMBERS
from armybuilder.sources.datasheets.places import Place, former_ids, slug
from armybuilder.sources.datasheets.schema.tables import AdvantageSpec

KIND = "prime advantage"
_THE_UNIT = Reach(Scope.ROOT)


def prime_group(context: Context, changes: Changes) -> Group:
    sharing = {
        home: context.advantages.find_all(spec.shared_advantages, place.at("shared_advantages"))
        for spec, place in context.gathered.detachments.values()
        if spec.shared_advantages and (home := context.detachments.get(spec.id))
    }
    least = tags.at_least(
        MEMBERS, 0, "every unit of this detachment must take a Prime Advantage; choose one"
    )
    most = tags.at_most(MEMBERS, 1, "it may take only one Prime Advantage; remove {difference}")
    compulsory = tags.is_any(Scope.FORCE, (home.tag for home in sharing))
    return Group(
        id="prime",
        name="Prime Advantage",
        prime=True,
        limits=(least, most),
        effects=Effects([Effect(least.id, Op.SET, 1, compulsory)]),
        make_members=tags.ready(
            _advantage(context, changes, sharing, spec, place)
            for spec, place in context.gathered.advantages.values()
        ),
    )


def _advantage(
    context: Context,
    changes: Changes,
    sharing: dict[Known, list[Known]],
    spec: AdvantageSpec,
    place: Place,
) -> Entry:
    own_tag = tags.tag("advantage", spec.id)
    # What a unit cannot come to meet by any ordinary edit also keeps the advantage out of sight.
    remote = [*_remote_requirements(context, sharing, spec, place)]
    needed = requirements(context, spec.needs, place)
    out_of_reach = [*remote, *(needed if spec.needs.mode or spec.needs.allegiance else ())]
    effects = changes.compile(spec.effects, place, spec.name, UNITS_MODELS, Layer.PRIME)
    effects.append(Effect(HIDDEN, Op.SET, True, Not(all_of(*(r.gate for r in out_of_reach)))))
    effects += _slot_effects(context, spec, place)
    return Entry(
        id=spec.id,
        name=spec.name,
        aliases=tuple(spec.aliases),
        former_ids=former_ids(spec.aliases),
        source=spec.source,
        categories=(own_tag, tags.PRIME, *([tags.UNLOCKS_NOTHING] * spec.unlocks_nothing)),
        requirements=(*remote, *needed, *_needs_a_model(context, spec, place)),
        limits=(
            *tags.per_scope(Scope.FORCE, own_tag, spec.max_per_detachment, spec.name),
            *tags.per_scope(Scope.ROSTER, own_tag, spec.max_per_army, spec.name),
        ),
        effects=Effects(effects),
        make_info=tags.ready([RuleRef(explained_rule(spec, KIND))]),
        make_members=tags.ready(_extra_slot(context, spec, place)),
    )


def _remote_requirements(
    context: Context, sharing: dict[Known, list[Known]], spec: AdvantageSpec, place: Place
) -> Iterator[Requirement]:
    known = context.advantages.get(spec.id)
    if homes := [home for home, shared in sharing.items() if known in shared]:
        yield in_detachment(homes)
    for home, shared in sharing.items():
        if known not in shared:
            elsewhere = Not(tags.is_any(Scope.FORCE, [home.tag]))
            yield Requirement(elsewhere, f"is not open to the {home.name}", "choose one of its own")
    if roles := context.roles.find_all(spec.roles, place.at("roles")):
        names = [role.name for role in roles]
        gate = tags.is_any(Scope.ROOT, (tags.tag("printed", name) for name in names))
        yield Requirement(gate, f"is only for {listed(names)} units", "choose another")


def _needs_a_model(context: Context, spec: AdvantageSpec, place: Place) -> Iterator[Requirement]:
    for change in spec.effects:
        if change.one_model:
            fits = who_gate(context, change.who, place.at("effects"))
            words = listed(change.who.has, "and") or listed(change.who.has_any)
            yield Requirement(
                CountWhere(tags.UNIT_MODELS, fits, Relation.AT_LEAST, 1),
                f"needs a {words or 'suitable'} model in the unit",
                "choose another",
            )


def _slot_effects(context: Context, spec: AdvantageSpec, place: Place) -> Iterator[Effect]:
    """Tags the advantage with the Prime slot that it uses up, and moves the unit if it says so."""
    filled = context.roles.find(spec.fills, place.at("fills")) if spec.fills else None
    if filled:
        yield Effect(CATEGORY, Op.ADD, tags.tag("prime", filled.name))
        yield Effect(CATEGORY, Op.SET_PRIMARY, filled.tag, reach=_THE_UNIT)
    for role in context.army.roles:
        printed = tags.is_any(Scope.ROOT, [tags.tag("printed", role)])
        if not filled:
            yield Effect(CATEGORY, Op.ADD, tags.tag("prime", role), printed)
        elif (left := tags.tag("role", role)) != filled.tag:
            yield Effect(CATEGORY, Op.REMOVE, left, printed, reach=_THE_UNIT)


def _extra_slot(context: Context, spec: AdvantageSpec, place: Place) -> Iterator[Group]:
    if roles := context.roles.find_all(spec.adds_slot, place.at("adds_slot")):
        yield Group(
            id="slot",
            name="Extra slot",
            limits=(
                tags.at_least(MEMBERS, 1, f"{spec.name} adds one slot; choose its role"),
                tags.at_most(MEMBERS, 1, f"{spec.name} adds only one slot; remove {{difference}}"),
            ),
            make_members=tags.ready(
                Entry(
                    id=slug(role.name),
                    name=role.name,
                    aliases=(f"{spec.slot_alias} {role.name}",) if spec.slot_alias else (),
                    categories=(tags.tag("extra-slot", role.name),),
                )
                for role in roles
            ),
        )
