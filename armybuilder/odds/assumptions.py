"""How many models a marker or template touches: the one input that no rule can supply."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from armybuilder.odds.coverage import Coverage, LoneModel, Thinning
from armybuilder.odds.meanings import WeaponMechanism
from armybuilder.odds.mechanisms import weapon_rules
from armybuilder.odds.profiles import FireGroup, Target, Weapon
from armybuilder.odds.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Shape:
    """A marker or a template, with the number of models that it touches unless told otherwise."""

    name: str
    usual_models: int
    is_template: bool

    def models(self, assumed: Mapping[str, int], target: Target) -> int:
        return min(assumed.get(self.name, self.usual_models), target.models)


def shape_of(weapon: Weapon, rulebook: Rulebook) -> Shape | None:
    rules = weapon_rules(weapon.rules, rulebook.in_shooting)
    if rules.template:
        return Shape(rules.template.name, rules.template.models, is_template=True)
    if size := rules.values.get(WeaponMechanism.MARKER):
        markers = rulebook.coverage.markers
        nearest = min(markers, key=lambda listed: abs(listed - size))
        return Shape(f'{size}" marker', markers[nearest], is_template=False)
    return None


def covered(
    group: FireGroup, target: Target, assumed: Mapping[str, int], rulebook: Rulebook
) -> FireGroup:
    """The group with its coverage filled in. `assumed` gives models by the name of a shape."""
    shape = shape_of(group.weapon, rulebook)
    if shape is None:
        return group
    models = shape.models(assumed, target)
    if shape.is_template:
        return replace(group, under_templates=(models,) * group.firers)
    coverage: Coverage = Thinning(models)
    if target.models == 1:
        coverage = LoneModel(lone_base_mm(target, rulebook))
    return replace(group, coverage=coverage)


def lone_base_mm(target: Target, rulebook: Rulebook) -> float:
    usual = rulebook.coverage
    return target.base_mm or (usual.lone_hull_mm if target.is_vehicle else usual.lone_base_mm)
