"""`evaluate`, the one route to every figure, and the Report that it gives."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from functools import cached_property

from armybuilder.catalogue.catalogue import Catalogue, CostType
from armybuilder.catalogue.english import upper_first
from armybuilder.catalogue.event import Modes
from armybuilder.catalogue.limits import ALLIED_SHARE
from armybuilder.catalogue.numbers import Number
from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.checks.pools import Pool, pools_of
from armybuilder.engine.checks.problems import Problem, find_faults, problems_from
from armybuilder.engine.checks.unlocks import Matching
from armybuilder.engine.core.counting import total
from armybuilder.engine.core.gauges import allowance
from armybuilder.engine.core.settle import settled_tree
from armybuilder.engine.core.values import is_cost_hidden, written_name_of
from armybuilder.engine.event.checks import event_faults
from armybuilder.engine.event.naming import mode_of
from armybuilder.engine.riding.seating import Seating
from armybuilder.engine.views import offers
from armybuilder.engine.views.attachments import AttachmentView, attachments_of
from armybuilder.engine.views.detachments import (
    Budget,
    DetachmentView,
    Unlock,
    budgets_of,
    ledger_of,
    pooled_budgets,
    pooled_ledger,
)
from armybuilder.engine.views.offers import DetachmentOffer, UnitOffer
from armybuilder.engine.views.settings import SettingView, settings_in
from armybuilder.engine.views.sheet import Control, controls_of
from armybuilder.engine.views.units import UnitView
from armybuilder.roster.model import DataRef, Force, Roster, Selection
from armybuilder.roster.tree import all_forces, factions_in


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    UNCHECKED = "unchecked"  # No fault was found, but something could not be matched or run.


class Report:
    """Everything known about one list on one catalogue, each part worked out on first use."""

    def __init__(self, roster: Roster, catalogue: Catalogue) -> None:
        self.roster = roster
        self.catalogue = catalogue
        self.tree = settled_tree(roster, catalogue)
        self.points: Number = self.tree.cost(self.tree.top, catalogue.points)
        self.limit = roster.limit(catalogue.points)
        self._sheets: dict[int, tuple[Control, ...]] = {}

    @cached_property
    def costs(self) -> dict[str, Number]:
        """Every cost type's total, by name."""
        return self._totals(self.catalogue.cost_types.values())

    @cached_property
    def other_costs(self) -> dict[str, Number]:
        """The totals to show beside the points, by name: none that is hidden or 0."""
        totals = self._totals(
            cost
            for cost in self.catalogue.cost_types.values()
            if cost.id != self.catalogue.points and not is_cost_hidden(cost, self.tree)
        )
        return {name: total for name, total in totals.items() if total}

    @cached_property
    def faults(self) -> list[Fault]:
        faults = find_faults(self.tree, self._matching)
        if any(root.attachments for force in all_forces(self.roster) for root in force.selections):
            faults += self.seating.faults()
        if event := self.roster.event:
            faults += event_faults(event, self.tree, (*self.settings, *self.units))
        return faults

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        return problems_from(self.faults)

    @property
    def missing(self) -> tuple[str, ...]:
        """A sentence for each of the list's factions whose data lacks a library."""
        lacking = (fault.sentence for fault in self.faults if fault.breach is Breach.MISSING)
        return tuple(f"{upper_first(sentence)}." for sentence in lacking)

    @property
    def verdict(self) -> Verdict:
        severities = {fault.severity for fault in self.faults}
        if Severity.ERROR in severities:
            return Verdict.ILLEGAL
        return Verdict.UNCHECKED if Severity.UNCHECKED in severities else Verdict.LEGAL

    @cached_property
    def settings(self) -> tuple[SettingView, ...]:
        return settings_in(self.tree.forces)

    @cached_property
    def forces(self) -> tuple[DetachmentView, ...]:
        """In list order, with those that stand for the army itself."""
        officers = {unlock.detachment_id: unlock.officer for unlock in self.ledger}
        return tuple(DetachmentView(node, officers.get(node.id, "")) for node in self.tree.forces)

    @property
    def detachments(self) -> tuple[DetachmentView, ...]:
        return tuple(force for force in self.forces if force.units or not _only_holds(force))

    @cached_property
    def units(self) -> tuple[UnitView, ...]:
        return tuple(unit for force in self.forces for unit in force.units)

    @property
    def fielded_units(self) -> list[UnitView]:
        return [unit for unit in self.units if unit.takes_the_field]

    @cached_property
    def seating(self) -> Seating:
        return Seating(self.units)

    @property
    def model_count(self) -> int:
        return sum(unit.model_count for unit in self.units)

    @property
    def points_by_role(self) -> dict[str, Number]:
        totals: dict[str, Number] = {}
        for unit in self.units:
            totals[unit.role] = totals.get(unit.role, 0) + unit.points
        return totals

    @cached_property
    def ledger(self) -> tuple[Unlock, ...]:
        return (*ledger_of(self._matching), *pooled_ledger(self._pools))

    @cached_property
    def budgets(self) -> tuple[Budget, ...]:
        return (
            *budgets_of(self._matching, ledger_of(self._matching)),
            *pooled_budgets(self._pools),
        )

    @cached_property
    def allied_share(self) -> Budget | None:
        """What the allies cost and may cost, if the list has any and a limit."""
        for force in self.tree.top.forces:
            for limit in force.definition.limits:
                if limit.id == ALLIED_SHARE and (allowed := allowance(limit, force)) is not None:
                    if used := total(limit.query, force):
                        return Budget("Allies", used, allowed)
        return None

    @cached_property
    def sources(self) -> tuple[Catalogue, ...]:
        """The sets of data that the army uses, its own first."""
        own, *others = self.catalogue.sources
        factions = {force.faction for force in all_forces(self.roster)}
        return (own, *(each for each in others if not factions.isdisjoint(each.factions)))

    def mode(self, modes: Modes) -> str:
        """Empty in a game that has none."""
        return mode_of(self.tree, modes)

    def unit(self, unit_id: int) -> UnitView | None:
        """A unit or a setting."""
        return next((unit for unit in (*self.units, *self.settings) if unit.id == unit_id), None)

    def force(self, force_id: int) -> DetachmentView | None:
        return next((force for force in self.forces if force.id == force_id), None)

    def sheet(self, unit_id: int) -> tuple[Control, ...]:
        if unit_id not in self._sheets:
            self._sheets[unit_id] = controls_of([self.tree.by_id[unit_id]])
        return self._sheets[unit_id]

    def attachments(self, unit_id: int) -> tuple[AttachmentView, ...]:
        """What the unit, or anything in it, can be attached to."""
        return attachments_of(self.tree.by_id[unit_id])

    def unit_offers(self, force_id: int) -> tuple[UnitOffer, ...]:
        """Every root entry of the force's faction, whether or not it has a slot there."""
        return offers.unit_offers(self.tree.by_id[force_id])

    @cached_property
    def detachment_offers(self) -> tuple[DetachmentOffer, ...]:
        """What the list's forces can hold."""
        return tuple(
            offer
            for parent in self.tree.forces
            if parent.faction
            for offer in offers.detachment_offers(parent, parent.faction, self._matching)
        )

    def top_offers(self, faction_id: str) -> tuple[DetachmentOffer, ...]:
        """The forces that a faction can add to the list itself, as allies do."""
        faction = self.catalogue.factions[faction_id]
        return tuple(offers.detachment_offers(self.tree.top, faction, self._matching))

    def homes(self, key: str) -> tuple[DetachmentView, ...]:
        """The list's detachments with a free slot that the root entry may fill."""
        return tuple(force for force in self.forces if offers.fits(force, key))

    def new_homes(self, key: str) -> tuple[DetachmentOffer, ...]:
        """Detachments that would hold the root entry, the unlocked ones first."""
        holding = (o for o in self.detachment_offers if not o.barred and o.holds(key))
        return tuple(sorted(holding, key=lambda offer: bool(offer.locked)))

    def stamped(self) -> Roster:
        """The list with today's names, prices and data hash, as it is saved."""
        return replace(
            self.roster,
            data=DataRef.of(self.catalogue.info),
            other_data=self._other_data(),
            forces=tuple(self._stamped_force(force) for force in self.roster.forces),
        )

    def _other_data(self) -> tuple[DataRef, ...]:
        """A set that is missing stays named, so that it can be asked for."""
        used = factions_in(self.roster)
        if others := self.catalogue.sources[1:]:
            return tuple(DataRef.of(each.info) for each in others if used & each.factions.keys())
        return () if used <= self.catalogue.factions.keys() else self.roster.other_data

    def _totals(self, cost_types: Iterable[CostType]) -> dict[str, Number]:
        totals: dict[str, Number] = {}
        for cost in cost_types:
            totals[cost.name] = totals.get(cost.name, 0) + self.tree.cost(self.tree.top, cost.id)
        return totals

    def _stamped_force(self, force: Force) -> Force:
        node = self.tree.by_id[force.id]
        return replace(
            force,
            name=written_name_of(node),
            faction_name=node.faction.name if node.faction else force.faction_name,
            selections=tuple(self._stamped(selection) for selection in force.selections),
            forces=tuple(self._stamped_force(child) for child in force.forces),
        )

    def _stamped(self, selection: Selection) -> Selection:
        node = self.tree.by_id[selection.id]
        return replace(
            selection,
            name=written_name_of(node),
            price=node.costs.get(self.catalogue.points, 0),
            children=tuple(self._stamped(child) for child in selection.children),
        )

    @cached_property
    def _matching(self) -> Matching:
        return Matching(self.tree)

    @cached_property
    def _pools(self) -> list[Pool]:
        return [pool for force in self.tree.forces for pool in pools_of(force)]


def _only_holds(force: DetachmentView) -> bool:
    return force.is_army or force.is_frame


def evaluate(roster: Roster, catalogue: Catalogue) -> Report:
    """A list carries its Report, so an edit and its caller share one evaluation."""
    report = roster.evaluation
    if not (isinstance(report, Report) and report.catalogue is catalogue):
        report = Report(roster, catalogue)
        object.__setattr__(roster, "evaluation", report)
    return report
