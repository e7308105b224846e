"""Everything that one datasheet may name in another."""

from collections.abc import Iterator
from dataclasses import dataclass

from armybuilder.catalogue.info import ProfileType, Use
from armybuilder.sources.datasheets.compiler.library import Library
from armybuilder.sources.datasheets.compiler.tags import tag
from armybuilder.sources.datasheets.gathering import Gathered
from armybuilder.sources.datasheets.places import Names, Place, slug
from armybuilder.sources.datasheets.schema import tables
from armybuilder.sources.datasheets.schema.units import ModelSpec

_ITEM_KINDS = ("wargear", "psychic discipline", "dominion", "special rule")


@dataclass(frozen=True, slots=True)
class Known:
    """A named thing as gates and messages need it."""

    tag: str
    name: str


@dataclass(frozen=True, slots=True)
class ListItem:
    name: str
    points: int
    place: Place
    provenance: Known | None = None


class Context:
    def __init__(self, gathered: Gathered, army: tables.ArmySpec, place: Place) -> None:
        self.gathered = gathered
        self.army = army
        self.place = place
        self.library = Library(gathered)
        self.names: dict[str, str] = {}  # Of each tag.
        self.roles = Names[Known]("role")
        self.allegiances = Names[Known]("allegiance")
        self.modes = Names[Known]("mode")
        self.provenances = Names[Known]("Provenance")
        self.advantages = Names[Known]("Prime Advantage")
        self.detachments = Names[Known]("detachment")
        self.units = Names[Known]("unit")
        self.models = Names[Known]("model")
        self.upgrades = Names[Known]("upgrade")
        self.items = Names[Known]("item")
        self.lists = Names[Known]("wargear list")
        self.stats = Names[str]("characteristic")
        self.list_items: dict[Known, list[ListItem]] = {}
        self.profile_types = [
            ProfileType(slug(name), name, Use.MODEL, tuple((tag("stat", c), c) for c in columns))
            for name, columns in army.profiles.items()
        ]
        self._name_the_army()
        self._name_the_units()
        self._name_the_items()

    def _know(self, names: Names[Known], family: str, key: str, name: str, *aliases: str) -> Known:
        known = Known(tag(family, key), name)
        names.add(known, name, key, *aliases)
        self.names.setdefault(known.tag, name)
        return known

    def _name_the_army(self) -> None:
        for columns in self.army.profiles.values():
            for column in columns:
                self.stats.add(tag("stat", column), column)
        for role in self.army.roles:
            self._know(self.roles, "role", role, role)
        for side in self.army.allegiances:
            self._know(self.allegiances, "allegiance", side, side)
        for mode in self.army.modes:
            self._know(self.modes, "mode", mode.id, mode.name, *mode.aliases)
        for provenance, _ in self.gathered.provenances.values():
            self._know(
                self.provenances, "provenance", provenance.id, provenance.name, *provenance.aliases
            )
        for advantage, _ in self.gathered.advantages.values():
            self._know(
                self.advantages, "advantage", advantage.id, advantage.name, *advantage.aliases
            )
        for spec, _ in self.gathered.detachments.values():
            self._know(self.detachments, "detachment", spec.id, spec.name, *spec.aliases)
            self._know(self.detachments, "kind", spec.kind, spec.kind)

    def _name_the_units(self) -> None:
        options = [o for spec, _ in self.gathered.provenances.values() for o in spec.options]
        upgrades = [option.upgrade for option in options]
        for unit, _ in self.gathered.units.values():
            self._know(self.units, "unit", unit.id, unit.name, *unit.aliases)
            upgrades += [option.upgrade for option in unit.options]
            for model in all_models(unit.models):
                self._know(self.models, "model", model.id, model.name)
                upgrades += [option.upgrade for option in model.options]
        for name in filter(None, upgrades):
            self._know(self.upgrades, "upgrade", name, name)

    def _name_the_items(self) -> None:
        gathered = self.gathered
        rules = [spec for spec, _ in gathered.rules.values() if spec.kind in _ITEM_KINDS]
        weapons = [spec for spec, _ in gathered.weapons.values()]
        for item in (*weapons, *(spec for spec, _ in gathered.bundles.values()), *rules):
            self._know(self.items, "item", item.name, item.name, *item.aliases)
        for spec, place in gathered.lists.values():
            known = self._know(self.lists, "list", spec.name, spec.name, *spec.aliases)
            self.list_items[known] = [
                ListItem(name, points, place.at("items")) for name, points in spec.items.items()
            ]
        for provenance, place in gathered.provenances.values():
            for name, items in provenance.list_items.items():
                if extended := self.lists.find(name, place.at("list_items")):
                    self.list_items[extended] += [
                        ListItem(
                            item,
                            points,
                            place.at("list_items"),
                            self.provenances.get(provenance.id),
                        )
                        for item, points in items.items()
                    ]


def all_models(models: list[ModelSpec]) -> Iterator[ModelSpec]:
    for model in models:
        yield model
        yield from all_models(model.models)
