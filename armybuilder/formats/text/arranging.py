"""Finds detachments for units that the text puts in none, legal ones if there are any."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import (
    Breach,
    DetachmentOffer,
    DetachmentView,
    Report,
    Severity,
    edits,
    evaluate,
)
from armybuilder.files import limits
from armybuilder.roster.model import Force, Roster, Selection
from armybuilder.roster.tree import all_forces, change_force

# Each is an evaluation of the list.
_MOST_STEPS = 200
_MOST_OFFERS = 3
_ID = attrgetter("id")


class Lodger(NamedTuple):
    faction: str
    unit: Selection
    is_prime: bool


def with_primary(roster: Roster, catalogue: Catalogue) -> Roster:
    """Puts first the Primary that a new list would start with, unless it has one."""
    army, *others = roster.forces
    emptied = replace(roster, forces=(replace(army, forces=()),))
    started = evaluate(edits.add_primary(emptied, catalogue, army.id), catalogue)
    kinds = {force.kind for force in evaluate(roster, catalogue).forces}
    for primary in (force for force in started.forces[1:] if force.kind not in kinds):
        added = _with_force(roster, army.id, primary.key, primary.faction_id).forces[0].forces
        return replace(roster, forces=(replace(army, forces=(added[-1], *added[:-1])), *others))
    return roster


def arranged(roster: Roster, catalogue: Catalogue, lodgers: Sequence[Lodger]) -> Roster:
    """Where no arrangement is legal it gives the nearest, and the check says what is lacking."""
    # Prime slots are the scarcest.
    waiting = sorted(lodgers, key=lambda lodger: not lodger.is_prime)
    return _Search(catalogue).legal(roster, waiting) or _Search(catalogue).forced(roster, waiting)


class _Search:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._steps = 0

    def legal(self, roster: Roster, waiting: list[Lodger]) -> Roster | None:
        roster, waiting = self._housed(roster, waiting)
        if not waiting:
            return roster
        offers = [offer for offer in self._offers(roster, waiting) if not offer.locked]
        for offer in offers[:_MOST_OFFERS]:
            wider, left = self._housed(_opened(roster, offer), waiting)
            if len(left) < len(waiting) and (found := self.legal(wider, left)):
                return found
        return None

    def forced(self, roster: Roster, waiting: list[Lodger]) -> Roster:
        roster, waiting = self._housed(roster, waiting)
        while waiting and (offers := self._offers(roster, waiting)):
            best = min(offers, key=lambda offer: bool(offer.locked))
            wider, left = self._housed(_opened(roster, best), waiting)
            if len(left) == len(waiting):
                break
            roster, waiting = wider, left
        report = evaluate(roster, self._catalogue)
        forces = [force for force in report.forces if not _only_holds_others(force)]
        for lodger in waiting:
            own = [force for force in forces if force.faction_id == lodger.faction] or forces
            slotted = [force for force in own if _has_slot(report, force.id, lodger)] or own
            home = slotted[0].id if slotted else roster.forces[0].id
            roster = _with_unit(roster, home or 0, lodger.unit)
        return roster

    def _housed(self, roster: Roster, waiting: list[Lodger]) -> tuple[Roster, list[Lodger]]:
        """Puts each in a detachment that has room for it, and gives back the others."""
        left = []
        for lodger in waiting:
            report = evaluate(roster, self._catalogue)
            # A Prime Advantage may change the slot that a unit fills, so only trying tells.
            homes = report.detachments if lodger.is_prime else report.homes(lodger.unit.key)
            for home in homes if self._steps < _MOST_STEPS else ():
                if home.faction_id == lodger.faction and not _only_holds_others(home):
                    self._steps += 1
                    placed = _with_unit(roster, home.id or 0, lodger.unit)
                    if not lodger.is_prime or self._misplaced(placed) <= self._misplaced(roster):
                        roster = placed
                        break
            else:
                left.append(lodger)
        return roster, left

    def _offers(self, roster: Roster, waiting: list[Lodger]) -> list[DetachmentOffer]:
        """Those that would hold any of them, the roomiest first."""
        report = evaluate(roster, self._catalogue)
        if self._steps >= _MOST_STEPS or len(report.forces) >= limits.MAX_FORCES:
            return []
        factions = {lodger.faction for lodger in waiting} & self._catalogue.factions.keys()
        tops = (offer for faction in sorted(factions) for offer in report.top_offers(faction))
        wanted = Counter((lodger.faction, lodger.unit.key) for lodger in waiting)
        rooms = {
            offer: _room(offer, wanted)
            for offer in (*report.detachment_offers, *tops)
            if offer.kind and offer.faction_id in factions and not (offer.hidden or offer.barred)
        }
        return sorted(filter(rooms.get, rooms), key=lambda offer: -rooms[offer])

    def _misplaced(self, roster: Roster) -> int:
        return _faults_of_place(evaluate(roster, self._catalogue))


def _faults_of_place(report: Report) -> int:
    def is_of_place(breach: Breach, is_within_unit: bool, is_prime: bool) -> bool:
        if breach in (Breach.MIN, Breach.COST_LIMIT):
            return False
        return is_prime or not is_within_unit or breach in (Breach.NO_SLOT, Breach.HIDDEN)

    return sum(
        is_of_place(each.breach, bool(each.node.root), any(g.prime for g in each.node.groups))
        for each in report.faults
        if each.severity is Severity.ERROR
    )


def _only_holds_others(force: DetachmentView) -> bool:
    return force.is_army or force.is_frame


def _has_slot(report: Report, force_id: int | None, lodger: Lodger) -> bool:
    return any(o.key == lodger.unit.key and o.has_slot for o in report.unit_offers(force_id or 0))


def _room(offer: DetachmentOffer, wanted: Counter[tuple[str, str]]) -> int:
    """How many it would hold. `wanted` counts units by their faction and key."""
    roles: Counter[str] = Counter()
    for (faction, key), number in wanted.items():
        unit = offer.unit(key) if faction == offer.faction_id else None
        if unit and unit.has_slot and not unit.locked:
            roles[unit.category] += number
    slots = offer.slots if roles else ()
    return sum(min(roles[slot.category], slot.allowed or roles.total()) for slot in slots)


def _with_unit(roster: Roster, force_id: int, unit: Selection) -> Roster:
    def in_text_order(force: Force) -> list[Force]:
        return [replace(force, selections=tuple(sorted((*force.selections, unit), key=_ID)))]

    return change_force(roster, force_id, in_text_order)


def _opened(roster: Roster, offer: DetachmentOffer) -> Roster:
    return _with_force(roster, offer.parent_id, offer.key, offer.faction_id)


def _with_force(roster: Roster, parent_id: int | None, key: str, faction: str) -> Roster:
    """Its id is below those of the units, some of which are not in the list yet."""
    force = Force(max((force.id for force in all_forces(roster)), default=0) + 1, key, faction)
    if parent_id is None:
        return replace(roster, forces=(*roster.forces, force))
    return change_force(roster, parent_id, lambda f: [replace(f, forces=(*f.forces, force))])
