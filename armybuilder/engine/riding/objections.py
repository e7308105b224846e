"""Why models cannot ride or join. Each reason ends a sentence that starts "cannot carry X:"."""

from collections import Counter
from collections.abc import Iterator, Sequence

from armybuilder.catalogue.english import listed
from armybuilder.catalogue.transports import Bay, transport_rules
from armybuilder.engine.riding.bodies import Body, first_of


class Hold:
    """The room in a transport."""

    def __init__(self, bodies: Sequence[Body]) -> None:
        self._rules = rules = transport_rules()
        self._carriers = carriers = [body for body in bodies if body.carries]
        self.most_units = (
            None if first_of(carriers, rules.several_units) else sum(b.count for b in carriers)
        )
        self._bays = [bay for bay in rules.bays if first_of(carriers, [bay.rule])]
        more = sum(bay.more for bay in self._bays)
        # 0 if the data does not give it.
        self.capacity = sum((b.capacity + more) * b.count for b in carriers if b.capacity)
        self._only = next((bay for bay in self._bays if bay.only), None)

    def places(self, bodies: Sequence[Body]) -> int:
        return sum(body.count * self._places_of(body) for body in bodies)

    def against(self, body: Body) -> str:
        rules, bay = self._rules, self._bay_for(body)
        if never := body.first_of(rules.never_ride):
            return f"{never} models never ride"
        if bay and bay.bulkiest and (body.bulk or 0) > bay.bulkiest:
            return f"{bay.rule} takes nothing over {rules.bulky} ({bay.bulkiest})"
        if self._only and not bay:
            return f"{self._only.rule} takes only {listed(self._only.takes)} models"
        if not (bay or self._is_usual(body)):
            return f"{listed(body.types, 'and')} models cannot ride in it"
        if body.bulk and not bay and (barring := first_of(self._carriers, rules.bar_bulky)):
            return f"{barring} bars {rules.bulky} models"
        return ""

    def crowding(self, bodies: Sequence[Body]) -> Iterator[str]:
        """Of the bays."""
        held = Counter[Bay]()
        for body in bodies:
            if bay := self._bay_for(body):
                held[bay] += body.count
        for bay, count in held.items():
            if bay.most and count > bay.most:
                what = listed(bay.takes) or "larger"
                yield f"{bay.rule} takes {bay.most} {what} model{'s' * (bay.most > 1)} at most"
        if len(rivals := [bay for bay in held if bay.either]) > 1:
            yield f"{rivals[0].rule} takes {listed([bay.takes[0] for bay in rivals])}, not both"

    def _is_usual(self, body: Body) -> bool:
        return not body.types or bool(body.first_of(self._rules.riders))

    def _bay_for(self, body: Body) -> Bay | None:
        if self._is_usual(body) and not self._only:
            return None
        fitting = (bay for bay in self._bays if not bay.takes or body.first_of(bay.takes))
        return next((bay for bay in fitting if not body.first_of(bay.but)), None)

    def _places_of(self, body: Body) -> int:
        bay = self._bay_for(body)
        return bay.places if bay and bay.places is not None else body.bulk or 1


def against_joining(bodies: Sequence[Body], host: Sequence[Body]) -> str:
    rules = transport_rules()
    leaders = [body for body in bodies if body.leads]
    if not leaders and bodies and all(body.types for body in bodies):
        return f"only {listed(rules.leaders, 'and')} models join other units"
    if never := first_of(leaders, rules.never_join):
        return f"a model with {never} joins no unit"
    if never := first_of(host, rules.never_joined):
        return f"nothing joins a unit with {_a_model(never, host)}"
    return next(filter(None, (_mismatch(leader, host) for leader in leaders)), "")


def _mismatch(leader: Body, host: Sequence[Body]) -> str:
    rules = transport_rules()
    for name, welcome in rules.joined_only_by.items():
        if first_of(host, [name]) and not leader.first_of(welcome):
            return f"a unit with {name} is joined only by {welcome[0]} models"
    if host and (own := leader.first_of(rules.keep_to_their_own)) and not first_of(host, [own]):
        return f"{own} models join only each other"
    also = [n for name, more in rules.also_joins.items() if leader.first_of([name]) for n in more]
    for body in host:
        if leader.types and body.types and not body.first_of([*leader.types, *also]):
            return f"{leader.types[0]} models cannot join {body.types[0]} models"
    return ""


def _a_model(name: str, bodies: Sequence[Body]) -> str:
    return f"a {name}" if any(name in body.types for body in bodies) else name
