"""Gathers layers of files into one set of definitions, later layers overriding earlier ones."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from armybuilder.catalogue.info import rule_title
from armybuilder.files.errors import InputError
from armybuilder.files.parsing import parse_toml
from armybuilder.sources.datasheets.places import Place
from armybuilder.sources.datasheets.schema import tables
from armybuilder.sources.datasheets.schema.common import FORMAT, Named
from armybuilder.sources.datasheets.schema.units import UnitFile
from armybuilder.sources.datasheets.validation import validated

T = TypeVar("T", bound=Named)
Written: TypeAlias = dict[str, tuple[T, Place]]

_UNIT_KEYS = frozenset(("id", "role", "models", "points"))


@dataclass
class Gathered:
    mistakes: list[InputError] = field(default_factory=list)
    army: tuple[tables.ArmySpec, Place] | None = None
    units: Written[UnitFile] = field(default_factory=dict)
    rules: Written[tables.RuleSpec] = field(default_factory=dict)
    weapons: Written[tables.WeaponSpec] = field(default_factory=dict)
    bundles: Written[tables.BundleSpec] = field(default_factory=dict)
    lists: Written[tables.ListSpec] = field(default_factory=dict)
    provenances: Written[tables.ProvenanceSpec] = field(default_factory=dict)
    advantages: Written[tables.AdvantageSpec] = field(default_factory=dict)
    detachments: Written[tables.DetachmentSpec] = field(default_factory=dict)


def gather(layers: Iterable[Mapping[str, bytes]]) -> Gathered:
    """Each layer maps a file's name, as messages give it, to its content."""
    gathered = Gathered()
    for layer in layers:
        for name, content in layer.items():
            try:
                data = parse_toml(content)
            except InputError as error:
                gathered.mistakes.append(error.in_file(name))
            else:
                _take(gathered, data, Place(name, gathered.mistakes), layer)
    return gathered


def rule_key(rule: tables.RuleSpec) -> str:
    """A trait may share its name with another rule."""
    return rule_title(rule.name, rule.kind)


def _take(into: Gathered, data: dict[str, Any], place: Place, layer: Mapping[str, bytes]) -> None:
    def keep(written: Written[T], specs: Iterable[T], table: str, key: Callable[[T], str]) -> None:
        for spec in specs:
            here = place.at(table, key(spec)) if table else place
            earlier = written.get(key(spec).casefold())
            if earlier and earlier[1].file in layer:
                here.report(f'"{key(spec)}" is already defined in {earlier[1].file}')
            for former in spec.aliases:
                # A renamed thing takes the place of its old self in an earlier layer.
                old = written.get(former.casefold())
                if old and old[1].file not in layer:
                    del written[former.casefold()]
            written[key(spec).casefold()] = spec, here

    if isinstance(version := data.get("format"), int) and version > FORMAT:
        place.report(f"it is in datasheet format {version}; update Army Builder to use it")
    elif not _UNIT_KEYS.isdisjoint(data):
        unit = validated(UnitFile, data, place)
        keep(into.units, [unit] if unit else [], "", lambda spec: spec.id)
    elif file := validated(tables.TablesFile, data, place):
        if file.army:
            into.army = file.army, place.at("army")
        keep(into.rules, file.rules, "rules", rule_key)
        keep(into.weapons, file.weapons, "weapons", lambda spec: spec.name)
        keep(into.bundles, file.bundles, "bundles", lambda spec: spec.name)
        keep(into.lists, file.lists, "lists", lambda spec: spec.name)
        keep(into.provenances, file.provenances, "provenances", lambda spec: spec.id)
        keep(into.advantages, file.advantages, "advantages", lambda spec: spec.id)
        keep(into.detachments, file.detachments, "detachments", lambda spec: spec.id)
