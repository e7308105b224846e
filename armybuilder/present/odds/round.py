"""A whole round of Combat between two units, in words and figures."""

from dataclasses import dataclass
from typing import NamedTuple

from armybuilder.odds.calculator.charge import ChargeOdds, charge
from armybuilder.odds.calculator.combat import Combat, Fortunes, fight
from armybuilder.odds.calculator.line import UNHURT
from armybuilder.odds.calculator.odds import Odds, distinct
from armybuilder.odds.calculator.strike import Attackers, strike
from armybuilder.odds.meanings import WeaponMechanism
from armybuilder.odds.orders import ready
from armybuilder.odds.profiles import Side, Target
from armybuilder.odds.rulebook import Rulebook
from armybuilder.present.odds.wording import casualty_order, percent, rolls_in_words


class SideShown(NamedTuple):
    name: str
    figures: dict[str, str]
    caption: str
    losses: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Round:
    combat: Combat
    verdict: str
    sides: tuple[SideShown, SideShown]
    steps: list[str]  # who strikes, in order
    notes: list[str]
    not_modelled: tuple[str, ...]


def round_of(first: Side, second: Side, rulebook: Rulebook) -> Round:
    first, second = ready(first, second.unit, rulebook), ready(second, first.unit, rulebook)
    combat = fight(first, second, rulebook)
    pairs = ((first, second), (second, first))
    blows = [(side, strike(side, enemy.unit, rulebook)) for side, enemy in pairs]
    salvos = [(side.unit.name, salvo) for side, odds in blows for salvo in odds.salvos]
    salvos.sort(key=lambda each: -(each[1].rolls.initiative or 0))
    missing = distinct(names for _, odds in blows for names in odds.not_modelled)
    notes = [note for side, odds in blows for note in _notes(side, odds, rulebook) if note]
    notes += [f"Not modelled: {', '.join(missing)}."] if missing else []
    return Round(
        combat,
        f"{first.unit.name} wins {percent(combat.first.wins)}, "
        f"{second.unit.name} wins {percent(combat.second.wins)}, a tie {percent(combat.tie)}",
        (_shown(first.unit, combat.first), _shown(second.unit, combat.second)),
        [f"{name}: {rolls_in_words(salvo)}" for name, salvo in salvos],
        [*notes, "No Volley, Reaction or Challenge is counted."],
        missing,
    )


def charge_line(side: Side, distance: float, rulebook: Rulebook) -> str:
    odds = charge(side, distance, rulebook)
    return f'Charge from {distance:g}": {percent(odds.chance)} ({_charge_steps(odds)}).'


def _charge_steps(odds: ChargeOdds) -> str:
    if odds.why_not:
        return odds.why_not
    move = f'a Set-up Move of {odds.set_up}"' if odds.set_up else "no Set-up Move"
    if odds.needed <= 1:
        return f"{move}, then any roll"
    return f"{move}, then {odds.needed}+ on the higher die" if odds.chance else f"{move}, too far"


def _shown(unit: Target, fortunes: Fortunes) -> SideShown:
    lost = "Hull Points lost" if unit.is_vehicle else "Wounds lost"
    figures = {
        "Casualties": f"{fortunes.expected_casualties:.2f} of {unit.models}",
        lost: f"{fortunes.expected_wounds_lost:.2f}",
        "Wins": percent(fortunes.wins),
        "Routed": percent(fortunes.routed),
        "Wiped out": percent(fortunes.wiped_out),
    }
    losses = fortunes.casualties if unit.models > 1 else fortunes.wounds_lost
    caption = f"{'Casualties' if unit.models > 1 else lost}: the chance of each result"
    return SideShown(unit.name, figures, caption, tuple(map(float, losses)))


def _notes(side: Side, odds: Odds, rulebook: Rulebook) -> list[str]:
    unit = side.unit
    attackers = Attackers(side, odds.target, rulebook)
    notes = [f"{name}: {why}." for name, why in odds.silent.items()]
    if not unit.is_vehicle and unit.models > 1:
        engaged = min(unit.models, side.engaged or unit.models)
        notes.append(f"{unit.name}: {engaged} of {unit.models} engaged.")
    if side.charged and not side.has_impetus:
        notes.append(f"{unit.name}'s charge is Disordered, so it has no Impact.")
    rules = [each.rules for each in attackers.strikers]
    if any(WeaponMechanism.ATTACKS_WHEN_OUTNUMBERED in each.values for each in rules):
        outnumbered = attackers.is_outnumbered(UNHURT, UNHURT)
        notes.append(f"{unit.name} starts {'not ' * (not outnumbered)}outnumbered.")
    raised = (each.named_by(WeaponMechanism.ADD_ON_CHARGE) for each in rules)
    if side.has_impetus and any("leadership" in each for each in raised):
        notes.append("Impact (LD) is read as +1 on this Combat's Leadership check.")
    return [*notes, casualty_order(attackers.line)]
