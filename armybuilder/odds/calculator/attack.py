"""A Fire Group as it stands when the dice are picked up: bonuses applied, range checked."""

from dataclasses import dataclass, replace

from armybuilder.odds.calculator.line import Line
from armybuilder.odds.dice import NEVER
from armybuilder.odds.meanings import ModelMechanism, WeaponMechanism
from armybuilder.odds.mechanisms import ModelRules, WeaponRules, model_rules, weapon_rules
from armybuilder.odds.profiles import FireGroup, Situation, Weapon


@dataclass(frozen=True, slots=True)
class Attack:
    group: FireGroup
    weapon: Weapon  # with its bonuses
    rules: WeaponRules
    firer_rules: ModelRules
    line: Line
    situation: Situation

    def value(self, mechanism: WeaponMechanism) -> int | None:
        return self.rules.values.get(mechanism)

    @property
    def snap_shots(self) -> bool:
        statuses = self.situation.firer_statuses
        if any(status in self.line.rulebook.statuses.force_snap_shots for status in statuses):
            return True
        if ModelMechanism.SNAP_SHOTS_ONLY not in self.line.rules or self.situation.strafing_run:
            return False
        return bool(statuses) or self.value(WeaponMechanism.ANTI_AIRCRAFT) is None

    @property
    def why_not(self) -> str | None:
        """Why no shot is fired, if none is."""
        template = self.rules.template
        reach = template.range if template else self.weapon.range
        nearest = max(self.weapon.minimum_range, self.value(WeaponMechanism.MINIMUM_RANGE) or 0)
        if self.group.ballistic_skill < 1:
            return "no Ballistic Skill"
        if reach is None:
            return "no range"
        if not self.situation.in_sight and self.value(WeaponMechanism.INDIRECT_FIRE) is None:
            return "needs line of sight"
        if self.situation.range > reach:
            return f'out of range ({round(reach, 1):g}")'
        if self.situation.range < nearest:
            return f'too close (from {round(nearest, 1):g}")'
        return None


def prepare(group: FireGroup, line: Line, situation: Situation) -> Attack:
    rulebook = line.rulebook
    rules = weapon_rules(group.weapon.rules, rulebook.in_shooting)
    firer_rules = model_rules(group.rules, rulebook.in_shooting, rulebook.no_effect.on_firers)
    weapon = group.weapon
    still = situation.stationary or ModelMechanism.ALWAYS_STATIONARY in firer_rules
    if still and rules.characteristics and not situation.firer_statuses:
        weapon = braced(weapon, rules, rulebook.dice.best_ap)
    return Attack(group, weapon, rules, firer_rules, line, situation)


def braced(weapon: Weapon, rules: WeaponRules, best_ap: int) -> Weapon:
    """Doubling comes before adding."""
    doubled = rules.named_by(WeaponMechanism.DOUBLE_WHEN_STATIONARY)
    added = rules.named_by(WeaponMechanism.ADD_WHEN_STATIONARY)

    def factor(characteristic: str) -> int:
        return 2 if characteristic in doubled else 1

    def raised(characteristic: str, value: int) -> int:
        return value * factor(characteristic) + (characteristic in added)

    ap = weapon.ap
    if "ap" in doubled:
        ap = best_ap
    elif "ap" in added:
        ap = max(best_ap, (ap or NEVER) - 1)
    return replace(
        weapon,
        range=weapon.range and weapon.range * factor("range") + ("range" in added),
        firepower=raised("firepower", weapon.firepower),
        strength=weapon.strength and raised("strength", weapon.strength),
        damage=raised("damage", weapon.damage),
        ap=ap,
    )
