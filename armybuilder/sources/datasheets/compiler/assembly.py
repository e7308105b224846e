"""Puts the compiled parts together as a Catalogue."""

from collections import defaultdict
from functools import partial

from armybuilder.catalogue.catalogue import POINTS, Catalogue, CostType, DataInfo, Faction
from armybuilder.catalogue.definitions import Entry
from armybuilder.catalogue.glossary import Glossary, Weapon
from armybuilder.catalogue.info import Rule, RuleRef
from armybuilder.sources.datasheets.compiler import tags
from armybuilder.sources.datasheets.compiler.advantages import prime_group
from armybuilder.sources.datasheets.compiler.context import Context
from armybuilder.sources.datasheets.compiler.detachments import army_force
from armybuilder.sources.datasheets.compiler.items import Items
from armybuilder.sources.datasheets.compiler.options import Options
from armybuilder.sources.datasheets.compiler.settings import setting_entries
from armybuilder.sources.datasheets.compiler.units import unit_entry
from armybuilder.sources.datasheets.gathering import Gathered
from armybuilder.sources.datasheets.places import Place, slug
from armybuilder.sources.datasheets.schema.tables import ArmySpec


def assemble(gathered: Gathered, army: ArmySpec, place: Place, data_hash: str) -> Catalogue:
    """Mistakes are added to `gathered.mistakes`; the result is sound only if there are none."""
    context = Context(gathered, army, place)
    items = Items(context)
    options = Options(context, items)
    prime = prime_group(context, items.changes)
    units = [
        unit_entry(context, items, options, prime, *found) for found in gathered.units.values()
    ]
    roles = [tags.tag("role", role) for role in army.roles]
    units.sort(key=lambda u: (roles.index(u.primary) if u.primary in roles else 0, u.name))
    settings = setting_entries(context, items.changes, units)
    _check_what_no_unit_uses(context, items, options)
    faction = Faction(
        id=slug(army.name),
        name=army.name,
        make_members=tags.ready([*settings, *units]),
        make_forces=tags.ready([army_force(context, settings)]),
    )
    choices = [option.entry for setting in settings for option in setting.options.values()]
    choices += [swap.standard.entry for s in settings for swap in s.swaps if swap.standard]
    choices += [option.entry for option in prime.options.values()]
    rules = [*context.library.all_rules(), *_rules_of(choices)]
    weapons = [
        Weapon(spec.name, context.library.profiles(key), tuple(spec.aliases))
        for key, (spec, _) in gathered.weapons.items()
    ]
    return Catalogue(
        info=DataInfo(
            army.id,
            army.name,
            data_hash,
            army.version,
            army.credit,
            notes=tuple(army.notes),
            date=army.date,
        ),
        cost_types={POINTS: CostType(POINTS, "Points")},
        points=POINTS,
        factions={faction.id: faction},
        name_of=defaultdict(str, context.names).__getitem__,
        make_glossary=partial(Glossary, rules, weapons),
    )


def _rules_of(entries: list[Entry]) -> list[Rule]:
    return [info.rule for entry in entries for info in entry.info if isinstance(info, RuleRef)]


def _check_what_no_unit_uses(context: Context, items: Items, options: Options) -> None:
    gathered = context.gathered
    for members in context.list_items.values():
        for member in members:
            items.find(member.name, member.place)
    for bundle, place in gathered.bundles.values():
        items.find(bundle.name, place)
    for provenance, place in gathered.provenances.values():
        for extra in provenance.extras:
            units = context.units.find_all(extra.units, place.at("extras", "units"))
            if units and id(extra) not in options.extras_used:
                place.at("extras").report(f'those units have no option "{extra.option}"')
