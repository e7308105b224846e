"""The sentences and figures that the window and the command line both show."""

from collections.abc import Iterable, Mapping

from armybuilder.odds.assumptions import Shape, lone_base_mm
from armybuilder.odds.calculator.odds import Odds
from armybuilder.odds.comparison import Row
from armybuilder.odds.dice import Chance
from armybuilder.odds.profiles import Situation, Target, Weapon
from armybuilder.odds.rulebook import Rulebook


def percent(chance: Chance) -> str:
    """Never rounds the unlikely to impossible, nor the likely to certain."""
    share = float(chance)
    if 1e-12 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1 - 1e-12:
        return ">99%"
    return f"{share:.0%}"


def target_line(target: Target, rulebook: Rulebook) -> str:
    columns = rulebook.columns
    stats: list[tuple[tuple[str, ...], object]]
    if armour := target.armour:
        stats = [(columns.front, armour.front), (columns.side, armour.side)]
        stats += [(columns.rear, armour.rear), (columns.hull_points, target.wounds)]
    else:
        stats = [(columns.toughness, target.toughness), (columns.wounds, target.wounds)]
        stats += [(columns.save, _roll(target.save))]
        stats += [(columns.leadership, target.leadership), (columns.cool, target.cool)]
    if target.invulnerable:
        stats.append((columns.invulnerable, _roll(target.invulnerable)))
    size = [f"{target.models} models"] if target.models > 1 else []
    return ", ".join([*size, *(f"{headings[0]} {value}" for headings, value in stats)])


def weapon_line(weapon: Weapon, rulebook: Rulebook) -> str:
    columns = rulebook.columns
    stats = [
        (columns.range, weapon.range and round(weapon.range)),
        (columns.firepower, weapon.firepower),
        (columns.strength, weapon.strength),
        (columns.ap, weapon.ap),
        (columns.damage, weapon.damage),
    ]
    return ", ".join(
        [*(f"{headings[0]} {value or '-'}" for headings, value in stats), *weapon.rules]
    )


def situation_line(situation: Situation, target: Target) -> str:
    parts = [f'Range {situation.range:g}"', "stationary" if situation.stationary else "moved"]
    parts.append("in sight" if situation.in_sight else "out of sight")
    parts.append(f"cover {_roll(situation.cover)}" if situation.cover else "no cover")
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


def row_name(row: Row) -> str:
    arming = row.loadout.arming
    return (
        f"{arming.count}× {row.loadout.name}" if arming and arming.count > 1 else row.loadout.name
    )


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
    alone = len(odds.silent) == 1 and not odds.fires
    found = [why if alone else f"{name}: {why}" for name, why in odds.silent.items()]
    if row.loadout.unavailable:
        found.append(row.loadout.unavailable)
    if missing := (*odds.weapon_rules_not_modelled, *row.loadout.unreadable):
        found.append(f"not modelled: {', '.join(missing)}")
    if odds.expected_misfires:
        found.append(f"{float(odds.expected_misfires):.2f} hits on the firers")
    return found


def unmodelled_lines(rows: Iterable[Row]) -> list[str]:
    """The firers' and the target's rules that the figures leave out."""
    results = [row.odds for row in rows]
    firers = dict.fromkeys(name for odds in results for name in odds.firer_rules_not_modelled)
    target = dict.fromkeys(name for odds in results for name in odds.target_rules_not_modelled)
    return [
        f"{whose} rules not modelled: {', '.join(names)}."
        for whose, names in (("Firers'", firers), ("Target's", target))
        if names
    ]


def _roll(needed: int | None) -> str:
    return f"{needed}+" if needed else "-"
