"""Who is with whom in one list, the places that they take, and what cannot be."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from armybuilder.catalogue.english import listed
from armybuilder.catalogue.transports import transport_rules
from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.checks.wording import label
from armybuilder.engine.riding.bodies import Body, bodies_of, first_of
from armybuilder.engine.riding.objections import Hold, against_joining
from armybuilder.engine.views.units import UnitView
from armybuilder.roster.model import JOINS, RIDES_IN


class Load(NamedTuple):
    passengers: tuple[UnitView, ...]  # Each unit, followed by those who have joined it.
    used: int
    capacity: int  # 0 if the data does not give it.

    @property
    def tally(self) -> str:
        """ "22 of 22" """
        return f"{self.used} of {self.capacity}" if self.capacity else str(self.used)


class Seating:
    """Looks at a unit's models only once it is asked about that unit."""

    def __init__(self, units: Sequence[UnitView]) -> None:
        self.units = units
        by_id = {unit.id: unit for unit in units}
        self._bodies: dict[UnitView, tuple[Body, ...]] = {}
        self._ties = {
            (unit, tie.key): by_id[tie.to]
            for unit in units
            for tie in unit.node.selection.attachments
            if tie.key in (RIDES_IN, JOINS) and tie.to in by_id and tie.to != unit.id
        }
        self.tied = {*(unit for unit, _ in self._ties), *self._ties.values()}

    def partner(self, unit: UnitView, key: str) -> UnitView | None:
        """As the list has it. `key` is RIDES_IN or JOINS."""
        return self._ties.get((unit, key))

    def leaders_of(self, host: UnitView) -> list[UnitView]:
        return self._tied_to(host, JOINS)

    def transport_of(self, unit: UnitView) -> UnitView | None:
        """A leader rides with the unit that it has joined."""
        return self.partner(self._head(unit), RIDES_IN)

    def carries(self, unit: UnitView) -> bool:
        return any(body.carries for body in self._of(unit))

    def leads(self, unit: UnitView) -> bool:
        return any(body.leads for body in self._of(unit))

    def takes_part(self, unit: UnitView) -> bool:
        return bool(self._of(unit))

    def joins_whole(self, unit: UnitView) -> bool:
        """An officer who joins another unit leaves any bodyguard behind."""
        return not self.leads(unit) or all(body.leads for body in self._of(unit))

    def leading_models(self, unit: UnitView) -> list[str]:
        return list(dict.fromkeys(body.name for body in self._of(unit) if body.leads))

    def load(self, transport: UnitView) -> Load:
        hold, heads = Hold(self._of(transport)), self._aboard(transport)
        used = sum(hold.places(self._party(head)) for head in heads)
        passengers = (each for head in heads for each in (head, *self._followers(head)))
        return Load(tuple(dict.fromkeys(passengers)), used, hold.capacity)

    def places(self, unit: UnitView, transport: UnitView) -> int:
        """With those who have joined it."""
        return Hold(self._of(transport)).places(self._party(unit))

    def against(self, unit: UnitView, key: str, partner: UnitView) -> str:
        """Why it could never ride in or join the other, whatever the room; empty if it could."""
        if unit.unknown or partner.unknown or not self._of(partner):
            return ""
        if key == JOINS:
            return against_joining(self._of(unit), self._of(partner))
        if not self.carries(partner):
            return "it is not a transport"
        party = (unit, *self._followers(unit))
        if ally := next((each for each in party if each.faction != partner.faction), None):
            return f"it carries only its own faction, and {label(ally.node)} is of another"
        hold = Hold(self._of(partner))
        return next(filter(None, map(hold.against, self._party(unit))), "")

    def may_try(self, unit: UnitView, key: str, partner: UnitView) -> bool:
        """Any transport is offered to the usual riders, who are then told why one will not do."""
        if not (self.takes_part(unit) and self.takes_part(partner)):
            return False
        if key == JOINS:
            return self.leads(unit) and not self.against(unit, key, partner)
        is_usual = bool(first_of(self._of(unit), transport_rules().riders))
        return self.carries(partner) and (is_usual or not self.against(unit, key, partner))

    def cost_of_joining(self, unit: UnitView, host: UnitView) -> str:
        rules = transport_rules()
        is_free = unit.faction == host.faction or first_of(self._of(unit), rules.mix_freely)
        return "" if is_free else rules.mixed_factions

    def faults(self) -> Iterator[Fault]:
        """Warnings only: a transport fills a slot of its own, so the list is legal without them."""
        for (unit, key), partner in self._ties.items():
            name = label(partner.node)
            if key == JOINS and (reason := self.against(unit, key, partner)):
                yield _warning(unit, f"cannot join {name}: {reason}")
            elif key == RIDES_IN and self.transport_of(unit) is not partner:
                host = label(self._head(unit).node)
                yield _warning(unit, f"cannot ride in {name} without {host}, which it has joined")
            elif key == RIDES_IN and self._rides_in_itself(unit):
                yield _warning(unit, f"cannot ride in {name}, which it carries")
        for transport in dict.fromkeys(p for (_, key), p in self._ties.items() if key == RIDES_IN):
            yield from self._load_faults(transport)

    def _load_faults(self, transport: UnitView) -> Iterator[Fault]:
        fit = []
        for head in self._aboard(transport):
            if reason := self.against(head, RIDES_IN, transport):
                yield _warning(transport, f"cannot carry {label(head.node)}: {reason}")
            else:
                fit.append(head)
        hold, names = Hold(self._of(transport)), listed([label(u.node) for u in fit], "and")
        bodies = [body for head in fit for body in self._party(head)]
        if hold.most_units and len(fit) > hold.most_units:
            most = "one unit" if hold.most_units == 1 else f"{hold.most_units} units"
            alone = any(self.leads(head) and self.joins_whole(head) for head in fit)
            advice = ", with any leaders who have joined it" * alone
            yield _warning(transport, f"cannot carry {names}: it takes {most} at a time{advice}")
        elif (used := hold.places(bodies)) > hold.capacity > 0:
            party = [each for head in fit for each in (head, *self._followers(head))]
            names = listed([label(each.node) for each in party], "and")
            sentence = f"has {hold.capacity} places, but {names} would take {used}"
            if bulky := next((body for body in bodies if (body.bulk or 0) > 1), None):
                sentence += f" ({bulky.name} is {transport_rules().bulky}, and takes {bulky.bulk})"
            yield _warning(transport, sentence, used, hold.capacity)
        for reason in hold.crowding(bodies):
            yield _warning(transport, f"cannot carry {names}: {reason}")

    def _of(self, unit: UnitView) -> tuple[Body, ...]:
        if unit not in self._bodies:
            self._bodies[unit] = bodies_of(unit)
        return self._bodies[unit]

    def _tied_to(self, partner: UnitView, key: str) -> list[UnitView]:
        return [unit for (unit, how), to in self._ties.items() if how == key and to is partner]

    def _head(self, unit: UnitView) -> UnitView:
        """The unit that it moves with. Of leaders who have joined each other, the first."""
        chain = [unit]
        while (host := self.partner(chain[-1], JOINS)) and self.joins_whole(chain[-1]):
            if host in chain:
                return min(chain[chain.index(host) :], key=self.units.index)
            chain.append(host)
        return chain[-1]

    def _followers(self, head: UnitView) -> list[UnitView]:
        party = [head]
        for member in party:
            if member is head or self.joins_whole(member):
                party += [each for each in self.leaders_of(member) if each not in party]
        return party[1:]

    def _party(self, head: UnitView) -> list[Body]:
        has_left = self.partner(head, JOINS) and not self.joins_whole(head)
        bodies = [body for body in self._of(head) if not (has_left and body.leads)]
        for leader in self._followers(head):
            bodies += [body for body in self._of(leader) if body.leads or not self.leads(leader)]
        return bodies

    def _aboard(self, transport: UnitView) -> list[UnitView]:
        return [unit for unit in self._tied_to(transport, RIDES_IN) if self._head(unit) is unit]

    def _rides_in_itself(self, unit: UnitView) -> bool:
        chain = [unit]
        while (outer := self.partner(chain[-1], RIDES_IN)) and outer not in chain:
            chain.append(outer)
        return outer is unit


def _warning(
    unit: UnitView, sentence: str, found: int | None = None, allowed: int | None = None
) -> Fault:
    return Fault(Breach.RIDING, unit.node, Severity.WARNING, found, allowed, sentence=sentence)
