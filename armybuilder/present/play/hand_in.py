"""The army as it is handed in: each detachment, and what each unit took and paid."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import DetachmentView, GearView, Report, UnitView
from armybuilder.present.names import numbered, unit_numbers
from armybuilder.present.play.runs import Run, Runs, Tone, joined, quiet, times
from armybuilder.present.riding import Tie, ties_by_unit
from armybuilder.present.units import models_in_order
from armybuilder.present.wording import counted, dotted, full_name, points


class ListedUnit(NamedTuple):
    id: int
    role: str
    title: str
    size: str
    prime: str
    points: str
    lines: tuple[Runs, ...]  # Loadouts, the parts of its price, and the player's note.


class ListedDetachment(NamedTuple):
    name: str
    about: str
    points: str
    remark: str
    units: tuple[ListedUnit, ...]


def hand_in(report: Report) -> tuple[ListedDetachment, ...]:
    allied = len({force.faction for force in report.detachments}) > 1
    # A force that only holds others, as community data wraps its allies, has nothing to list.
    holders = {force.parent_id for force in report.forces}
    numbers, ties = unit_numbers(report), ties_by_unit(report)
    return tuple(
        _detachment(force, allied, numbers, ties)
        for force in report.detachments
        if any(unit.takes_the_field for unit in force.units)
        or not (force.is_army or (force.id in holders and not force.points and not force.note))
    )


def _detachment(
    force: DetachmentView,
    allied: bool,
    numbers: Mapping[int, int],
    ties: Mapping[int, Sequence[Tie]],
) -> ListedDetachment:
    about = dotted(
        force.kind if force.kind.casefold() not in force.name.casefold() else "",
        force.faction if allied else "",
        f"unlocked by {force.unlocked_by}" if force.unlocked_by else "",
    )
    units = (unit for slot in force.slots for unit in slot.units if unit.takes_the_field)
    return ListedDetachment(
        full_name(force),
        about,
        points(force.points),
        force.note.strip() or ("" if force.units else "No units."),
        tuple(_unit(unit, numbers.get(unit.id), ties.get(unit.id, ())) for unit in units),
    )


def _unit(unit: UnitView, number: int | None, ties: Sequence[Tie]) -> ListedUnit:
    company = joined(((Run(str(tie)),) for tie in ties), "; ")
    asides = ((Run(text, Tone.ITALIC),) for text in (_price(unit), unit.note.strip()) if text)
    return ListedUnit(
        unit.id,
        unit.role,
        numbered(full_name(unit), number),
        counted(unit.model_count, "model") if unit.model_count > 1 else "",
        unit.prime,
        show_number(unit.points),
        (*_loadouts(unit), *filter(None, [company]), *asides),
    )


def _loadouts(unit: UnitView) -> list[Runs]:
    counts: Counter[tuple[str, frozenset[Run]]] = Counter()
    shown: dict[tuple[str, frozenset[Run]], Runs] = {}
    for model in models_in_order(unit):
        gear = _gear(model.gear)
        counts[alike := (model.name, frozenset(gear))] += model.count
        shown.setdefault(alike, gear)
    lines = []
    for alike, count in counts.items():
        alone = unit.model_count == 1 and alike[0] in unit.name
        lines.append(joined([[Run("" if alone else times(count) + alike[0])], shown[alike]], ": "))
    if shared := _gear(unit.gear):
        lines.append((Run("Unit: "), *shared) if any(lines) else shared)
    return [line for line in lines if line]


def _gear(gear: Sequence[GearView]) -> Runs:
    """What the player chose stands out from standard issue."""
    items = []
    for item in (item for item in gear if not item.prime):
        name = (times(item.count) if item.count > 1 else "") + item.name
        runs = [Run(name) if item.chosen else quiet(name)]
        unnamed = [held for held in item.gear if not _is_said(held, item)]
        if inside := _gear(unnamed):
            runs += [quiet(" ("), *inside, quiet(")")]
        items.append(runs)
    return joined(items, tone=Tone.QUIET)


def _is_said(held: GearView, holder: GearView) -> bool:
    return held.name.casefold() in holder.name.casefold()


def _price(unit: UnitView) -> str:
    terms = []
    for part in unit.parts:
        cost = f"{part.count} × " * (part.count != 1) + show_number(part.each)
        terms.append((part.name if part.path else "base") + f" {cost}".replace(" ", "\xa0"))
    return f"Points: {', '.join(terms)}" if len(terms) > 1 else ""
