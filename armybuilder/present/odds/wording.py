"""The sentences and figures that the window and the command line both show."""

from collections import Counter
from collections.abc import Iterable, Mapping

from armybuilder.odds.assumptions import Shape, lone_base_mm
from armybuilder.odds.calculator.line import Line
from armybuilder.odds.calculator.odds import Odds
from armybuilder.odds.calculator.salvo import Salvo
from armybuilder.odds.comparison import Loadout, Question, Row
from armybuilder.odds.dice import NEVER, Chance
from armybuilder.odds.profiles import Situation, Target
from armybuilder.odds.rulebook import Rulebook


def percent(chance: Chance) -> str:
    """Never rounds the unlikely to impossible, nor the likely to certain."""
    share = float(chance)
    if 1e-12 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1 - 1e-12:
        return ">99%"
    return f"{share:.0%}"


def target_line(target: Target, rulebook: Rulebook, melee: bool = False) -> str:
    columns = rulebook.columns
    stats: list[tuple[tuple[str, ...], object]]
    if armour := target.armour:
        stats = [(columns.front, armour.front), (columns.side, armour.side)]
        stats += [(columns.rear, armour.rear), (columns.hull_points, target.wounds)]
    else:
        stats = [(columns.weapon_skill, target.weapon_skill)] if melee else []
        stats += [(columns.toughness, target.toughness), (columns.wounds, target.wounds)]
        stats += [(columns.save, _roll(target.save))]
        stats += [(columns.leadership, target.leadership), (columns.cool, target.cool)]
    if target.invulnerable:
        stats.append((columns.invulnerable, _roll(target.invulnerable)))
    size = [f"{target.models} models"] if target.models > 1 else []
    return ", ".join([*size, *(f"{headings[0]} {value}" for headings, value in stats)])


def rolls_in_words(salvo: Salvo) -> str:
    """ "3× Lascannon, 1 shot each: hits on 4+, wounds on 2+, no save, Damage 2" """
    rolls, hit = salvo.rolls, salvo.hit
    melee = rolls.initiative is not None
    dice = f"{rolls.dice} {'attack' if melee else 'shot'}{'s' * (rolls.dice != '1')}"
    dice += " each" * (rolls.attackers > 1) + f" at Initiative {rolls.initiative}" * melee
    verb = "wound" if hit.armour_value is None else "penetrate"
    steps = [
        "no roll to hit" if rolls.to_hit in (None, 1) else _needs("hit", rolls.to_hit),
        _needs(verb, hit.to_wound),
        f"glances on {hit.glances_on}" if hit.glances_on else "",
    ]
    if hit.to_wound < NEVER:
        steps.append(f"{save}+ save" if (save := hit.save(0, hit.ap)) else "no save")
        steps.append(f"ignored on {roll}+" if (roll := hit.mitigation(0)) else "")
        damage = hit.damage * (1 + (hit.melts and hit.armour_value is not None))
        steps.append(f"Damage {damage}" if damage != 1 else "")
    rules = f". {', '.join(rolls.rules)}" if rolls.rules else ""
    return f"{rolls.attackers}× {rolls.weapon}, {dice}: {', '.join(filter(None, steps))}{rules}"


def _needs(verb: str, roll: int | None) -> str:
    return f"cannot {verb}" if roll == NEVER else f"{verb}s on {roll}+"


def casualty_order(line: Line) -> str:
    """Empty for a unit whose models are all alike."""
    if len(line.kinds) == 1:
        return ""
    counts: Counter[str] = Counter()
    for kind in line.kinds:
        counts[kind.name] += kind.models
    if len(counts) == 1:
        return f"{line.target.name} gives up its most commonly armed models first."
    order = (f"{models}× {name}" for name, models in counts.items())
    return f"{line.target.name} takes wounds in this order: {', '.join(order)}."


def circumstances(row: Row) -> str:
    asked = row.question
    if not row.loadout.melee:
        return situation_line(asked.situation, asked.target)
    return f"{_stance(asked)}; blows alone, with none struck back."


def _stance(asked: Question) -> str:
    engaged = "every model" if asked.engaged is None else f"up to {asked.engaged}"
    statuses = asked.situation.firer_statuses
    stance = "Charging" if asked.charging and not statuses else "No bonus for a charge"
    return ", ".join([stance, *statuses, f"{engaged} engaged"])


def situation_line(situation: Situation, target: Target) -> str:
    parts = [f'Range {situation.range:g}"', "stationary" if situation.stationary else "moved"]
    parts.append("in sight" if situation.in_sight else "out of sight")
    parts.append(f"cover {_roll(situation.cover)}" if situation.cover else "no cover")
    parts += situation.firer_statuses
    if target.is_vehicle:
        parts.append(f"{situation.facing_struck} armour")
    return f"{', '.join(parts)}."


def assumption_line(
    shapes: Iterable[Shape], assumed: Mapping[str, int], target: Target, rulebook: Rulebook
) -> str:
    """Empty if no weapon uses a marker or template."""
    shapes = list(shapes)
    if not shapes:
        return ""
    if target.models == 1:
        if all(shape.is_template for shape in shapes):
            return "Assumes that each template reaches the target."
        width = lone_base_mm(target, rulebook)
        return f"Assumes that a marker starts centred on a round base {width:g} mm across."
    each = (f"{shape.models(assumed, target)} under a {shape.name}" for shape in shapes)
    return f"Assumed models: {', '.join(each)}."


def option_name(loadout: Loadout) -> str:
    arming = loadout.arming
    return f"{arming.count}× {loadout.name}" if arming and arming.count > 1 else loadout.name


def row_figures(row: Row) -> tuple[str, str, str, str]:
    """Points, total, per 100 points, and the chance of any status."""
    per_100 = "–" if row.per_100_points is None else f"{row.per_100_points:.2f}"
    return f"{row.loadout.points:g}", f"{row.total:.2f}", per_100, percent(row.odds.any_status)


def averages(odds: Odds) -> dict[str, str]:
    """Each step of the attack."""
    steps = {"Hits": odds.expected("hits")}
    if odds.target.is_vehicle:
        steps |= {"Glancing": odds.expected("glancing"), "Penetrating": odds.expected("wounds")}
        steps |= {
            "Unsaved": odds.expected("unsaved"),
            "Hull Points lost": odds.expected_wounds_lost,
        }
    else:
        steps |= {"Wounding": odds.expected("wounds"), "Unsaved": odds.expected("unsaved")}
        steps |= {"Wounds lost": odds.expected_wounds_lost, "Casualties": odds.expected_casualties}
    return {name: f"{float(value):.2f}" for name, value in steps.items()}


def chances(odds: Odds, rulebook: Rulebook) -> dict[str, str]:
    statuses = {status: odds.status(status) for status in rulebook.statuses.all}
    possible = {"Destroyed": odds.destroyed} | {name: p for name, p in statuses.items() if p}
    return {name: percent(chance) for name, chance in possible.items()}


def remarks(row: Row) -> list[str]:
    """All that must be read beside a row's figures."""
    odds = row.odds
    alone = len(odds.silent) == 1 and not odds.salvos
    found = [why if alone else f"{name}: {why}" for name, why in odds.silent.items()]
    if not (odds.salvos or odds.silent or row.loadout.unreadable):
        found.append("no profile to fight with" if row.loadout.melee else "nothing to fire")
    if row.loadout.disarms:
        found.append("gives up a model's only melee weapon")
    if row.loadout.unavailable:
        found.append(row.loadout.unavailable)
    if missing := (*odds.not_modelled.weapons, *row.loadout.unreadable):
        found.append(f"not modelled: {', '.join(missing)}")
    if odds.expected_misfires:
        found.append(f"{float(odds.expected_misfires):.2f} hits on the firers")
    return found


def unmodelled_lines(rows: Iterable[Row]) -> list[str]:
    """The attackers' and the target's rules that the figures leave out."""
    results = [row.odds for row in rows]
    firers = dict.fromkeys(name for odds in results for name in odds.not_modelled.attackers)
    target = dict.fromkeys(name for odds in results for name in odds.not_modelled.target)
    return [
        f"{whose} rules not modelled: {', '.join(names)}."
        for whose, names in (("Attackers'", firers), ("Target's", target))
        if names
    ]


def _roll(needed: int | None) -> str:
    return f"{needed}+" if needed else "-"
