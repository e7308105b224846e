"""The army-wide choices: allegiance, Provenances and mode."""

from collections.abc import Iterator

from msgspec.structs import replace

from armybuilder.catalogue.definitions import Entry, Group, Option
from armybuilder.catalogue.effects import INFO, Effect, Effects, Layer, Op
from armybuilder.catalogue.english import listed
from armybuilder.catalogue.info import TRAIT, RuleRef
from armybuilder.catalogue.limits import Requirement
from armybuilder.catalogue.numbers import show_number
from armybuilder.catalogue.queries import LIMIT_OF, Compare, Query, Relation, Scope, all_of
from armybuilder.sources.datasheets.compiler import tags
from armybuilder.sources.datasheets.compiler.changes import ARMYS_MODELS, Changes
from armybuilder.sources.datasheets.compiler.conditions import requirements
from armybuilder.sources.datasheets.compiler.context import Context
from armybuilder.sources.datasheets.compiler.library import explained_rule, rule_tag
from armybuilder.sources.datasheets.compiler.options import MEMBERS
from armybuilder.sources.datasheets.places import Place, former_ids, slug
from armybuilder.sources.datasheets.schema.tables import ModeSpec, ProvenanceSpec

PROVENANCE = "provenance"
_ONLY_ONE = tags.at_most(MEMBERS, 1, "an army has only one, but this has {found}; choose one")


def setting_entries(context: Context, changes: Changes, units: list[Entry]) -> list[Entry]:
    groups = [_allegiance(context), _provenances(context, changes, units), _modes(context)]
    return [_setting(group) for group in groups]


def _setting(group: Group) -> Entry:
    own = Query(Scope.PARENT, tags.tag("setting", group.name))
    return Entry(
        id=group.id,
        name=group.name,
        setting=True,
        primary=own.tag,
        categories=(own.tag,),
        limits=(
            tags.at_least(own, 1, f"the list lacks its {group.name} setting"),
            tags.at_most(own, 1, "the list has this setting {found} times; remove {difference}"),
        ),
        make_members=tags.ready([group]),
    )


def _allegiance(context: Context) -> Group:
    sides = context.army.allegiances
    traits = context.library.refs(sides, context.place.at("allegiances"), TRAIT)
    return Group(
        id="allegiance",
        name="Allegiance",
        limits=(tags.at_least(MEMBERS, 1, f"choose {listed(sides)} for the army"), _ONLY_ONE),
        make_members=tags.ready(
            Entry(
                id=slug(side),
                name=side,
                categories=(tags.tag("allegiance", side),),
                effects=Effects([Effect(INFO, Op.ADD, item=trait, reach=ARMYS_MODELS)]),
            )
            for side, trait in zip(sides, traits, strict=False)
        ),
    )


def _provenances(context: Context, changes: Changes, units: list[Entry]) -> Group:
    army, effects = context.army, []
    sentence = "the army has {found} Provenances but may take {allowed}"
    most = tags.at_most(MEMBERS, army.provenances, f"{sentence}; remove {{difference}}")
    place = context.place.at("extra_provenance_with")
    if ref := army.extra_provenance_with and context.library.ref(army.extra_provenance_with, place):
        opener = rule_tag(ref.rule)
        bearers = [
            unit.name
            for unit in units
            if any(opener in option.entry.categories for option in unit.options.values())
        ]
        who = f"a {listed(bearers)}" if bearers else f"a model with {ref.name}"
        rule = f"it may take {army.provenances}, or {army.provenances + 1} with {who}"
        sentence = (
            f"the army has {{found}} Provenances ({{counted}}), but {rule}; remove {{difference}}"
        )
        most = replace(most, sentence=sentence, reason=f"needs {who}")
        gate = tags.present(Scope.ROSTER, [opener], deep=True)
        effects.append(Effect(most.id, Op.INCREMENT, 1, gate, source=ref.name))
    return Group(
        id=PROVENANCE,
        name="Provenance",
        limits=(most,),
        effects=Effects(effects),
        make_members=tags.ready(
            _provenance(context, changes, spec, written)
            for spec, written in context.gathered.provenances.values()
        ),
    )


def _provenance(context: Context, changes: Changes, spec: ProvenanceSpec, place: Place) -> Entry:
    own = Query(Scope.PARENT, tags.tag(PROVENANCE, spec.id))
    context.units.find_all(spec.units, place.at("units"))
    extra = "\n\n".join([*_list_additions(spec), *(f"*Open point:* {p}" for p in spec.open_points)])
    return Entry(
        id=spec.id,
        name=spec.name,
        aliases=tuple(spec.aliases),
        former_ids=former_ids(spec.aliases),
        source=spec.source,
        purpose=spec.purpose,
        categories=(own.tag,),
        requirements=requirements(context, spec.needs, place),
        limits=(
            tags.at_most(own, 1, f"{spec.name} may be taken only once; remove {{difference}}"),
        ),
        effects=Effects(changes.compile(spec.effects, place, spec.name, ARMYS_MODELS, Layer.ARMY)),
        make_info=tags.ready([RuleRef(explained_rule(spec, PROVENANCE, extra))]),
    )


def _list_additions(spec: ProvenanceSpec) -> Iterator[str]:
    """Worded from the prices themselves, so that the text cannot fall behind them."""
    lines = [
        f"- {name}: " + ", ".join(f"{item} {points:+}" for item, points in items.items())
        for name, items in spec.list_items.items()
    ]
    if lines:
        yield "It adds to the wargear lists:\n\n" + "\n".join(lines)


def _modes(context: Context) -> Group:
    standard, *others = (_mode(spec) for spec in context.army.modes)
    return Group(
        id="mode",
        name="Mode",
        limits=(_ONLY_ONE,),
        standard=Option(standard),
        make_members=tags.ready(others),
    )


def _mode(spec: ModeSpec) -> Entry:
    needed = []
    if spec.most_points is not None:
        measures = (kind + cost for kind in ("", LIMIT_OF) for cost in tags.POINT_IDS)
        within = (
            Compare(Query(Scope.ROSTER, measure=measure), Relation.AT_MOST, spec.most_points)
            for measure in measures
        )
        reason = f"is for games of up to {show_number(spec.most_points)} points"
        needed.append(Requirement(all_of(*within), reason, "lower the limit or change the mode"))
    return Entry(
        id=spec.id,
        name=spec.name,
        aliases=tuple(spec.aliases),
        former_ids=former_ids(spec.aliases),
        categories=(tags.tag("mode", spec.id),),
        requirements=tuple(needed),
        make_info=tags.ready([RuleRef(explained_rule(spec, "mode"))]),
    )
