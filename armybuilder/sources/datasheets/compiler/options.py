"""One option of a model or a unit as a group or an entry."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from armybuilder.catalogue.definitions import Entry, Group, Option
from armybuilder.catalogue.effects import Effect, Effects, Op
from armybuilder.catalogue.english import with_article
from armybuilder.catalogue.limits import Limit, Requirement
from armybuilder.catalogue.queries import ANY, Query, Repeat, Scope
from armybuilder.sources.datasheets.compiler import tags
from armybuilder.sources.datasheets.compiler.changes import THIS_MODEL, UNITS_MODELS
from armybuilder.sources.datasheets.compiler.conditions import (
    in_army,
    needs_provenance,
    requirements,
)
from armybuilder.sources.datasheets.compiler.context import Context, Known
from armybuilder.sources.datasheets.compiler.items import Items
from armybuilder.sources.datasheets.compiler.offers import (
    Offered,
    caps_of,
    entries_of,
    offered,
    with_terms,
)
from armybuilder.sources.datasheets.compiler.summaries import summary_of_changes
from armybuilder.sources.datasheets.places import Place, former_ids
from armybuilder.sources.datasheets.schema.tables import Extra
from armybuilder.sources.datasheets.schema.units import OptionSpec

MEMBERS = Query(Scope.SELF, ANY)


@dataclass(frozen=True, slots=True)
class Holder:
    """Whose option it is."""

    unit: Known
    model: str = ""  # Its name; empty for the unit itself.
    wargear: tuple[Entry, ...] = ()

    @property
    def each(self) -> str:
        return f"each {self.model}" if self.model else "it"


def option_tag(spec: OptionSpec) -> str:
    return tags.tag("option", spec.id)


def option_noun(spec: OptionSpec) -> str:
    return (spec.name or spec.id.replace("-", " ")).lower()


class Options:
    def __init__(self, context: Context, items: Items) -> None:
        self._context = context
        self._items = items
        self.extras_used: set[int] = set()

    def compile(
        self,
        spec: OptionSpec,
        holder: Holder,
        place: Place,
        locks: tuple[Requirement, ...] = (),
        effects: tuple[Effect, ...] = (),
    ) -> Entry | Group:
        """`locks` and `effects` are added to each entry, beside those of the option itself."""
        place = place.at("options", spec.id)
        extras = list(self._extras(spec, holder))
        standard = self._standard(spec, holder, place)
        if spec.upgrade:
            entries = [self._upgrade(spec, spec.upgrade, holder, place)]
        else:
            entries = entries_of(self._offers(spec, extras, place))
            entries = [entry for entry in entries if not standard or entry.id != standard.id]
        what = spec.upgrade or with_article(
            entries[0].name if len(entries) == 1 else option_noun(spec)
        )
        most = self._most(spec, holder, standard)
        alone = len(entries) == 1 and not (spec.choose or standard or extras)
        own_most = most if spec.repeats or standard else 1
        needed = (*locks, *requirements(self._context, spec.needs, place))
        caps = caps_of(spec, spec.id, what, single=len(entries) == 1)
        for index, entry in enumerate(entries):
            limits = tags.per_scope(
                Scope.FORCE, entry.categories[0], spec.max_per_detachment, entry.name
            )
            if own_most and (alone or most is None or own_most < most or extras):
                limits += (_repeat_limit(entry, own_most, holder),)
            entry = replace(entry, categories=(*entry.categories, option_tag(spec)))
            entries[index] = with_terms(entry, needed, caps, limits, effects)
        if alone:
            return entries[0]
        return _group(spec, holder, entries, standard, most, extras)

    def _standard(self, spec: OptionSpec, holder: Holder, place: Place) -> Entry | None:
        item = self._items.find(spec.replace, place.at("replace")) if spec.replace else None
        if item and item not in holder.wargear:
            place.at("replace").report(f'"{item.name}" is not in the model\'s wargear')
        return item

    def _most(self, spec: OptionSpec, holder: Holder, standard: Entry | None) -> int | None:
        if standard:
            return max(1, holder.wargear.count(standard))
        return None if spec.picks == "any" else spec.picks

    def _extras(self, spec: OptionSpec, holder: Holder) -> Iterator[tuple[Extra, Known, Place]]:
        context = self._context
        for provenance, place in context.gathered.provenances.values():
            for extra in provenance.extras:
                if extra.option == spec.id and holder.unit in map(context.units.get, extra.units):
                    self.extras_used.add(id(extra))
                    known = context.provenances.get(provenance.id)
                    assert known
                    yield extra, known, place.at("extras")

    def _offers(
        self, spec: OptionSpec, extras: list[tuple[Extra, Known, Place]], place: Place
    ) -> list[Offered]:
        key, offer = next(
            (key, offer)
            for key, offer in (("choose", spec.choose), ("add", spec.add), ("with", spec.with_))
            if offer is not None
        )
        offers = list(offered(self._context, self._items, offer, spec.id, place.at(key)))
        for extra, provenance, written in extras:
            needed = requirements(self._context, extra.needs, written)
            for name, points in extra.items.items():
                if item := self._items.find(name, written.at("items")):
                    locks = (
                        needed if extra.needs.upgrade else (needs_provenance([provenance]), *needed)
                    )
                    offers.append(Offered(item, points, provenance.name, locks))
        return offers

    def _upgrade(self, spec: OptionSpec, name: str, holder: Holder, place: Place) -> Entry:
        reach = THIS_MODEL if holder.model else UNITS_MODELS
        effects = self._items.changes.compile(spec.effects, place, name, reach)
        if spec.points_each:
            payers = self._context.models.find_all(spec.paid_by, place.at("paid_by"))
            counted = [replace(tags.UNIT_MODELS, tag=payer.tag) for payer in payers]
            repeats = tuple(Repeat(query) for query in counted or [tags.UNIT_MODELS])
            effects += [
                Effect(cost, Op.INCREMENT, spec.points_each, repeats=(repeats,))
                for cost in tags.POINT_IDS
            ]
        return Entry(
            id=spec.id,
            name=name,
            aliases=tuple(spec.aliases),
            former_ids=former_ids(spec.aliases),
            summary=summary_of_changes(self._context, spec.effects),
            costs=tags.priced(spec.points),
            categories=(tags.tag("upgrade", name),),
            effects=Effects(effects),
        )


def _repeat_limit(entry: Entry, most: int, holder: Holder) -> Limit:
    times = "once" if most == 1 else f"{most} times"
    sentence = f"{holder.each} may take {entry.name} only {times}; remove {{difference}}"
    return tags.at_most(Query(Scope.CONTAINER, entry.id), most, sentence)


def _group(
    spec: OptionSpec,
    holder: Holder,
    entries: list[Entry],
    standard: Entry | None,
    most: int | None,
    extras: list[tuple[Extra, Known, Place]],
) -> Group:
    noun = option_noun(spec)
    limits, effects = [], []
    if spec.choose is not None:
        sentence = f"{holder.each} must take {with_article(noun)}; choose one"
        limits.append(tags.at_least(MEMBERS, 1, sentence))
    if most is not None:
        what = (
            f"may replace its {standard.name} with only {{allowed}} {{allowed:item|items}}"
            if standard
            else f"may make only {{allowed}} {{allowed:choice|choices}} of {noun}"
        )
        sentence = f"{holder.each} {what}, but has {{found}} ({{counted}}); remove {{difference}}"
        limits.append(tags.at_most(MEMBERS, most, sentence))
        effects = [
            Effect(limits[-1].id, Op.INCREMENT, extra.more_picks, in_army([by]), source=by.name)
            for extra, by, _ in extras
            if extra.more_picks
        ]
    return Group(
        id=spec.id,
        name=spec.name or (standard.name if standard else noun.capitalize()),
        aliases=tuple(spec.aliases),
        former_ids=former_ids(spec.aliases),
        categories=(option_tag(spec),),
        limits=tuple(limits),
        effects=Effects(effects),
        make_members=tags.ready(entries),
        standard=Option(replace(standard, id=f"{spec.id}.{standard.id}")) if standard else None,
        standard_amount=most or 1,
    )
