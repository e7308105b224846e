"""A unit's file as a root entry."""

from collections.abc import Iterator

from armybuilder.catalogue.definitions import Entry, Group
from armybuilder.catalogue.effects import Effects
from armybuilder.catalogue.limits import Grant, Requirement, Uniform
from armybuilder.catalogue.numbers import parse_number
from armybuilder.catalogue.queries import MODEL, UNIT, Not, Scope, all_of
from armybuilder.sources.datasheets.compiler import tags
from armybuilder.sources.datasheets.compiler.changes import UNITS_MODELS
from armybuilder.sources.datasheets.compiler.conditions import (
    in_army,
    needs_provenance,
    requirements,
)
from armybuilder.sources.datasheets.compiler.context import Context, Known, all_models
from armybuilder.sources.datasheets.compiler.items import Items
from armybuilder.sources.datasheets.compiler.library import value_tag
from armybuilder.sources.datasheets.compiler.models import Models, report_repeated_ids
from armybuilder.sources.datasheets.compiler.options import (
    Holder,
    Options,
    option_noun,
    option_tag,
)
from armybuilder.sources.datasheets.compiler.unlocked import unlocked_options
from armybuilder.sources.datasheets.places import Place, former_ids
from armybuilder.sources.datasheets.schema.units import ModelSpec, UnitFile


def unit_entry(
    context: Context, items: Items, options: Options, prime: Group, spec: UnitFile, place: Place
) -> Entry:
    known = Known(tags.tag("unit", spec.id), spec.name)
    role = context.roles.find(spec.role, place.at("role")) or Known("", spec.role)
    holder = Holder(known)
    members = Models(context, items, options, spec, known, place).members()
    model_ids = [model.id for model in all_models(spec.models)]
    for option in spec.options:
        if not option.models:
            members.append(options.compile(option, holder, place))
        for kind in set(option.models).difference(model_ids):
            place.at("options", option.id, "models").unknown("model", kind, model_ids)
    members += [*unlocked_options(context, options, holder), prime]
    report_repeated_ids(members, place)
    caps = [cap for cap in context.army.caps if role in map(context.roles.get, cap.roles)]
    source = spec.effects_name or spec.name
    return Entry(
        id=spec.id,
        name=spec.name,
        type=UNIT,
        aliases=tuple(spec.aliases),
        former_ids=former_ids(spec.aliases),
        source=spec.source,
        purpose=spec.purpose,
        remarks=tuple(spec.remarks),
        open_points=tuple(spec.open_points),
        primary=role.tag,
        categories=(
            known.tag,
            role.tag,
            tags.tag("printed", role.name),
            *(tags.tag("share", " ".join(cap.roles)) for cap in caps),
        ),
        costs=tags.priced(spec.points - _covered(spec.models)),
        requirements=(
            *requirements(context, spec.needs, place),
            *_provenance_lock(context, known),
            *_mode_bars(context, spec),
        ),
        uniforms=tuple(_uniforms(spec)),
        effects=Effects(items.changes.compile(spec.effects, place, source, UNITS_MODELS)),
        grants=tuple(_grants(context, spec, role, place)),
        make_members=tags.ready(members),
    )


def _covered(models: list[ModelSpec]) -> int:
    """Models carry their own price, so the unit's is what is left of the printed one."""
    return sum(m.range.starting * (m.range.extra_points + _covered(m.models)) for m in models)


def _provenance_lock(context: Context, unit: Known) -> Iterator[Requirement]:
    openers = [
        known
        for provenance, _ in context.gathered.provenances.values()
        if unit in map(context.units.get, provenance.units)
        if (known := context.provenances.get(provenance.id))
    ]
    if openers:
        yield needs_provenance(openers)


def _mode_bars(context: Context, spec: UnitFile) -> Iterator[Requirement]:
    for mode in context.army.modes:
        for bar in mode.bars:
            values = (parse_number(m.profile.get(bar.stat)) or 0 for m in all_models(spec.models))
            if max(values) > bar.above and (known := context.modes.get(mode.id)):
                reason = f"is barred from {mode.name} games, as its {bar.stat} is above {bar.above}"
                yield Requirement(Not(in_army([known])), reason, "remove it or change the mode")


def _uniforms(spec: UnitFile) -> Iterator[Uniform]:
    written = [(option, "model") for option in spec.options]
    written += [(o, model.name) for model in all_models(spec.models) for o in model.options]
    for option, who in {option.id: (option, who) for option, who in written}.values():
        if option.uniform:
            sentence = (
                f"every {who} must take the same {option_noun(option)}, but {{found}}; "
                "choose one for them all"
            )
            yield Uniform(option.id, MODEL, option_tag(option), sentence)


def _grants(context: Context, spec: UnitFile, role: Known, place: Place) -> Iterator[Grant]:
    also = context.detachments.find_all(spec.also_unlocks, place.at("also_unlocks"))
    allowed = Not(tags.present(Scope.SELF, [tags.UNLOCKS_NOTHING], deep=True))
    written = context.place.at("unlocks")
    for unlock in context.army.unlocks:
        if context.roles.get(unlock.role) != role:
            continue
        opens = tuple(kind.tag for kind in context.detachments.find_all(unlock.opens, written))
        yield Grant((*opens, *(extra.tag for extra in also)), 1, allowed)
        if unlock.count_rule and (ref := context.library.ref(unlock.count_rule, written)):
            used = context.library.values_used.get(ref.rule, ())
            values = sorted(int(value) for value in used if value.isdecimal() and len(value) < 3)
            # Each value that the data uses adds what it has over the one below it.
            for below, value in zip([1, *values], values, strict=False):
                enough = [value_tag(ref.rule, str(v)) for v in values if v >= value]
                gate = all_of(allowed, tags.present(Scope.SELF, enough, deep=True))
                yield Grant(opens, value - below, gate)
