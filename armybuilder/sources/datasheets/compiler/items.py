"""Items: a weapon, a bundle or a rule that a model can hold, as an entry with no price yet."""

from msgspec.structs import replace

from armybuilder.catalogue.definitions import Entry, Option
from armybuilder.catalogue.effects import Effect, Effects
from armybuilder.catalogue.info import Info, RuleRef
from armybuilder.sources.datasheets.compiler.changes import THIS_MODEL, Changes
from armybuilder.sources.datasheets.compiler.context import Context, Known
from armybuilder.sources.datasheets.compiler.tags import ready
from armybuilder.sources.datasheets.places import Place, former_ids, slug
from armybuilder.sources.datasheets.schema.common import Named


class Items:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._made: dict[Known, Entry | None] = {}
        self.changes = Changes(context, self.find)

    def find(self, name: str, place: Place) -> Entry | None:
        known = self._context.items.find(name, place)
        if known is None:
            return None
        if known not in self._made:
            self._made[known] = None
            self._made[known] = self._make(known)
        elif self._made[known] is None:
            place.report(f'"{name}" holds itself')
        return self._made[known]

    def _make(self, known: Known) -> Entry:
        gathered, library = self._context.gathered, self._context.library
        key = known.name.casefold()
        specs: list[Named] = []
        info: list[Info] = []
        effects: list[Effect] = []
        carries: list[tuple[Option, int]] = []
        if key in gathered.weapons:
            specs.append(gathered.weapons[key][0])
            info += library.profiles(key)
        if key in gathered.rules and (rule := library.rule(key)):
            spec, place = gathered.rules[key]
            specs.append(spec)
            info.append(RuleRef(rule))
            effects += self.changes.compile(spec.effects, place, known.name, THIS_MODEL)
        if key in gathered.bundles:
            bundle, place = gathered.bundles[key]
            specs.append(bundle)
            for held in bundle.holds:
                if item := self.find(held.item, place.at("holds")):
                    carries.append((Option(replace(item, mount=held.mount)), held.count))
        aliases = tuple(alias for spec in specs for alias in spec.aliases)
        return Entry(
            id=slug(known.name),
            name=known.name,
            aliases=aliases,
            former_ids=former_ids(aliases),
            source=next((spec.source for spec in specs if spec.source), ""),
            categories=(known.tag,),
            effects=Effects(effects),
            make_info=ready(info),
            carries=tuple(carries),
        )
