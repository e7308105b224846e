"""The bench: units that are kept with their options, outside the army."""

from collections.abc import Collection
from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine.edits.automatic import keep_automatic_limits
from armybuilder.engine.edits.selections import with_unit
from armybuilder.engine.report import Report, evaluate
from armybuilder.engine.views.units import UnitView
from armybuilder.roster.model import Benched, Roster, Selection
from armybuilder.roster.tree import change_selection, find_selection


def bench_unit(roster: Roster, catalogue: Catalogue, unit_id: int) -> Roster:
    """It leaves its transport and its leaders. Its prices are noted, in case its data goes."""
    report = evaluate(roster, catalogue)
    unit, view = find_selection(report.stamped(), unit_id), report.unit(unit_id)
    force = view and report.force(view.force_id or 0)
    assert unit and force
    benched = Benched(_unattached(unit), force.faction_id, force.faction)
    roster = change_selection(roster, unit_id, lambda _: [])
    return keep_automatic_limits(replace(roster, bench=(*roster.bench, benched)), catalogue)


def field_unit(roster: Roster, catalogue: Catalogue, unit_id: int, force_id: int) -> Roster:
    """Brings it back from the bench, with the id that it had."""
    unit = next(each.unit for each in roster.bench if each.unit.id == unit_id)
    roster = with_unit(without_benched(roster, [unit_id]), force_id, unit)
    return keep_automatic_limits(roster, catalogue)


def without_benched(roster: Roster, unit_ids: Collection[int]) -> Roster:
    return replace(roster, bench=tuple(b for b in roster.bench if b.unit.id not in unit_ids))


def as_if_fielded(report: Report) -> dict[int, UnitView]:
    """Benched units by id, as today's army would have them; none whose faction has left it."""
    ids = {benched.unit.id for benched in report.roster.bench}
    fielded = evaluate(all_fielded(report), report.catalogue)
    return {unit.id: unit for unit in fielded.units if unit.id in ids}


def all_fielded(report: Report) -> Roster:
    """With each benched unit in the first detachment of its faction, slot or no slot."""
    roster = report.roster
    homes = {force.faction_id: force.id for force in reversed(report.detachments)}
    for benched in roster.bench:
        if home := homes.get(benched.faction):
            roster = with_unit(without_benched(roster, [benched.unit.id]), home, benched.unit)
    return roster


def _unattached(stack: Selection) -> Selection:
    return replace(stack, attachments=(), children=tuple(map(_unattached, stack.children)))
