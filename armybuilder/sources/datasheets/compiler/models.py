"""Kinds of model, crews, and the pools in which kinds share a count."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from armybuilder.catalogue.definitions import Entry, Group, Option
from armybuilder.catalogue.effects import Effect, Effects, Op
from armybuilder.catalogue.english import listed
from armybuilder.catalogue.info import TRAIT, Info, Profile, RuleRef
from armybuilder.catalogue.limits import Limit
from armybuilder.catalogue.queries import MODEL, Query, Repeat, Scope
from armybuilder.sources.datasheets.compiler import tags
from armybuilder.sources.datasheets.compiler.changes import tags_of
from armybuilder.sources.datasheets.compiler.conditions import requirements
from armybuilder.sources.datasheets.compiler.context import Context, Known
from armybuilder.sources.datasheets.compiler.items import Items
from armybuilder.sources.datasheets.compiler.options import MEMBERS, Holder, Options
from armybuilder.sources.datasheets.compiler.unlocked import unlocked_options
from armybuilder.sources.datasheets.places import Place, former_ids
from armybuilder.sources.datasheets.schema.units import ModelSpec, Pool, UnitFile

CREW = "crew"


@dataclass(frozen=True, slots=True)
class Models:
    """Compiles the models of one unit."""

    context: Context
    items: Items
    options: Options
    unit: UnitFile
    known: Known
    place: Place

    def members(self) -> list[Entry | Group]:
        """Each pool stands where the first of its kinds was written."""
        pools = {kind: pool for pool in self.unit.pools for kind in pool.models}
        entries = {
            spec.id: self._entry(spec, self.place, pools.get(spec.id)) for spec in self.unit.models
        }
        groups = {pool.id: self._pool(pool, entries) for pool in self.unit.pools}
        found = (groups[pools[key].id] if key in pools else entry for key, entry in entries.items())
        return list(dict.fromkeys(found))

    def _entry(self, spec: ModelSpec, place: Place, pool: Pool | None = None) -> Entry:
        place = place.at("models", spec.id)
        own_tag, count = tags.tag("model", spec.id), spec.range
        wargear = tuple(
            item for name in spec.wargear if (item := self.items.find(name, place.at("wargear")))
        )
        members: list[Entry | Group] = [self._entry(inner, place) for inner in spec.models]
        members += self._options(spec, Holder(self.known, spec.name, wargear), place)
        report_repeated_ids(members, place)
        swapped = {m.standard.entry.name for m in members if isinstance(m, Group) and m.standard}
        refs = [] if spec.models else self._rules(spec, place)
        info: list[Info] = [] if spec.models else [*self._profile(spec, place), *refs]
        return Entry(
            id=spec.id,
            name=spec.name,
            type=CREW if spec.models else MODEL,
            aliases=tuple(spec.aliases),
            former_ids=former_ids(spec.aliases),
            source=spec.source,
            remarks=tuple(spec.remarks),
            costs=tags.priced(count.extra_points),
            categories=(own_tag, *tags_of(refs)),
            limits=tuple(_count_limits(spec, Query(Scope.PARENT, own_tag), pool)),
            requirements=requirements(self.context, spec.needs, place, own_tag),
            default_amount=str(count.starting or ""),
            included=count.starting,
            carries=tuple(
                (Option(item), n)
                for item, n in Counter(wargear).items()
                if item.name not in swapped
            ),
            make_info=tags.ready(info),
            make_members=tags.ready(members),
        )

    def _options(self, spec: ModelSpec, holder: Holder, place: Place) -> Iterator[Entry | Group]:
        for option in spec.options:
            yield self.options.compile(option, holder, place)
        for option in self.unit.options:
            if spec.id in option.models:
                yield self.options.compile(option, holder, self.place)
        if not spec.models:
            yield from unlocked_options(self.context, self.options, holder)

    def _rules(self, spec: ModelSpec, place: Place) -> list[RuleRef]:
        library = self.context.library
        if not spec.type:
            place.report('the key "type" is missing')
        return [
            *(library.type_refs(spec.type, place.at("type")) if spec.type else ()),
            *library.refs(self.unit.traits, self.place.at("traits"), TRAIT),
            *library.refs(spec.traits, place.at("traits"), TRAIT),
            *library.refs(self.unit.rules, self.place.at("rules")),
            *library.refs(spec.rules, place.at("rules")),
        ]

    def _profile(self, spec: ModelSpec, place: Place) -> Iterator[Profile]:
        place = place.at("profile")
        given = {tags.tag("stat", stat): value for stat, value in spec.profile.items()}
        kinds = self.context.profile_types
        if not kinds:
            return place.report("the army defines no profiles")
        kind = max(kinds, key=lambda kind: sum(column in given for column, _ in kind.columns))
        headings = dict(kind.columns)
        for stat in spec.profile:
            if tags.tag("stat", stat) not in headings:
                place.unknown("characteristic", stat, headings.values())
        if missing := [heading for column, heading in kind.columns if column not in given]:
            place.report(f"it lacks {listed(missing, 'and')}")
        yield Profile(spec.id, spec.name, kind, tuple(given.get(c, "-") for c in headings))

    def _pool(self, pool: Pool, entries: dict[str, Entry]) -> Group:
        place = self.place.at("pools", pool.id)
        for kind in filter(None, (*pool.models, pool.max_per_model)):
            if kind not in entries:
                place.unknown("model", kind, entries)
        members = [entries[kind] for kind in pool.models if kind in entries]
        kinds = listed([member.name for member in members], "and")
        limits = list(_range_limits(MEMBERS, pool.min, pool.max, f"{kinds} models in all"))
        effects = []
        if leader := entries.get(pool.max_per_model or ""):
            sentence = (
                f"it has {{found}} {pool.name}, but may have only one for each {leader.name}, "
                f"so {{allowed}}; remove {{difference}} or add a {leader.name} for each"
            )
            limits.append(tags.at_most(MEMBERS, 0, sentence, name="ratio"))
            each = Repeat(Query(Scope.PARENT, tags.tag("model", leader.id)))
            effects.append(Effect(limits[-1].id, Op.INCREMENT, 1, repeats=((each,),)))
        return Group(
            id=pool.id,
            name=pool.name,
            limits=tuple(limits),
            effects=Effects(effects),
            make_members=tags.ready(members),
        )


def report_repeated_ids(members: list[Entry | Group], place: Place) -> None:
    for repeated, count in Counter(member.id for member in members).items():
        if count > 1:
            place.report(f'two of its models or options have the id "{repeated}"')


def _count_limits(spec: ModelSpec, query: Query, pool: Pool | None) -> Iterator[Limit]:
    count = spec.range
    # Where the pool's maximum is no higher, one model too many should be one problem.
    pooled = pool is not None and (pool.max is None or pool.max <= count.max)
    what = f"{spec.name}{'s' if spec.models else ' {allowed:model|models}'}"
    return _range_limits(query, count.min, None if pooled else count.max, what)


def _range_limits(query: Query, least: int, most: int | None, what: str) -> Iterator[Limit]:
    if least:
        sentence = f"it needs at least {{allowed}} {what}, but has {{found}}; add {{difference}}"
        yield tags.at_least(query, least, sentence)
    if most is not None:
        sentence = (
            f"it may have at most {{allowed}} {what}, but has {{found}}; remove {{difference}}"
        )
        yield tags.at_most(query, most, sentence)
