"""Hitting the limit: the smallest sets of changes that land on or just under it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations_with_replacement, islice, product

from msgspec import Struct

from armybuilder.catalogue.numbers import Number
from armybuilder.engine.checks.faults import Breach, Severity
from armybuilder.engine.edits.counts import set_count
from armybuilder.engine.edits.lists import remove
from armybuilder.engine.edits.selections import add_unit
from armybuilder.engine.report import Report, evaluate
from armybuilder.engine.views.sheet import Choice, ChoiceGroup, Control
from armybuilder.roster.model import Roster

# Points that may be left over. The wider margin is tried only if the first gives nothing.
_MARGINS = (5, 25)
_MOST_CHANGES = 3
_MOST_STEPS = 10
_MOST_TRIED = 60
_TRIED_FOR_ONE_SUM = 3
# One change more is as bad as leaving this many points unspent.
_COST_OF_A_CHANGE = 2


class Tweak(Struct, frozen=True):
    """One change. Without an `option`, the unit itself is added or removed."""

    unit_id: int | None  # None for a unit that is added.
    unit: str
    option: str
    holder: str  # The kind of model that has the option, where the unit has several.
    instead_of: str
    before: int
    after: int


class Tuning(Struct, frozen=True):
    tweaks: tuple[tuple[Tweak, Number], ...]  # Each with what it adds to the total.
    roster: Roster  # The list after them.
    points: Number


class _Candidate(Struct, frozen=True, eq=False):
    tweak: Tweak
    estimate: Number
    upset: Number  # What it takes away that the player chose.
    make: Callable[[Roster], Roster]


def tunings(report: Report, stopped: Callable[[], bool] = bool) -> Iterator[Tuning]:
    """The best first. Prices suggest each one, and it is offered only once the engine agrees."""
    if report.limit is None or not (gap := report.limit - report.points):
        return
    candidates = sorted(_candidates(report, gap), key=lambda each: each.upset)
    for margin in _MARGINS:
        found = _within(report, candidates, margin, stopped)
        if first := next(found, None):
            yield first
            yield from found
            return


def _within(
    report: Report, possible: Sequence[_Candidate], margin: int, stopped: Callable[[], bool]
) -> Iterator[Tuning]:
    assert report.limit is not None
    gap = report.limit - report.points
    by_price: dict[Number, list[_Candidate]] = {}
    for candidate in possible:
        # Only changes toward the limit, so that nothing is given up while points are left.
        if 0 < candidate.estimate <= gap or (gap < 0 and gap - margin <= candidate.estimate < 0):
            by_price.setdefault(candidate.estimate, []).append(candidate)
    leaves = range(min(margin + 1, int(gap)) if gap > 0 else margin + 1)
    offered: set[tuple[str, str]] = set()
    for candidates in islice(_combined(by_price, gap, leaves, offered), _MOST_TRIED):
        if stopped():
            return
        if tuning := _tried(report, candidates, report.limit - len(leaves)):
            offered.update(_subject(each) for each in candidates)
            yield tuning


def _combined(
    by_price: dict[Number, list[_Candidate]],
    gap: Number,
    leaves: range,
    offered: set[tuple[str, str]],
) -> Iterator[tuple[_Candidate, ...]]:
    """Skips whatever has been `offered` meanwhile, so that the suggestions differ."""
    sums = [
        prices
        for size in range(1, _MOST_CHANGES + 1)
        for prices in combinations_with_replacement(by_price, size)
        if 0 <= gap - sum(prices) < len(leaves)
    ]
    sums.sort(key=lambda prices: gap - sum(prices) + _COST_OF_A_CHANGE * len(prices))
    for prices in sums:
        fresh = (
            combination
            for combination in product(*(by_price[price] for price in prices))
            if len({_subject(each) for each in combination} - offered) == len(combination)
        )
        yield from islice(fresh, _TRIED_FOR_ONE_SUM)


def _subject(candidate: _Candidate) -> tuple[str, str]:
    return candidate.tweak.unit, candidate.tweak.instead_of or candidate.tweak.option


def _tried(report: Report, candidates: Sequence[_Candidate], above: Number) -> Tuning | None:
    after, tweaks = report, []
    for candidate in candidates:
        unit_id = candidate.tweak.unit_id
        if unit_id is not None and after.unit(unit_id) is None:
            return None
        points, after = after.points, evaluate(candidate.make(after.roster), report.catalogue)
        if after.points == points:
            return None
        tweaks.append((candidate.tweak, after.points - points))
    assert report.limit is not None
    if above < after.points <= report.limit and _faults(after) <= _faults(report):
        return Tuning(tuple(tweaks), after.roster, after.points)
    return None


def _faults(report: Report) -> set[tuple[int | None, Breach, tuple[str, ...]]]:
    grave = (Severity.ERROR, Severity.UNCHECKED)
    return {(p.at, p.rule, p.path) for p in report.problems if p.severity in grave}


def _candidates(report: Report, gap: Number) -> Iterator[_Candidate]:
    data = report.catalogue
    for force in report.detachments:
        assert force.id is not None
        for unit in force.units:
            # A detachment may not be left empty.
            leaving = unit.id if len(force.units) > 1 else force.id
            make = partial(_without, report, leaving)
            gone = Tweak(unit.id, unit.name, "", "", "", 1, 0)
            yield _Candidate(gone, -unit.points, 2 * unit.points, make)
            yield from _changes(report, unit.id, unit.name, report.sheet(unit.id), gap)
        free = {slot.category for slot in force.slots if slot.has_room} if gap > 0 else ()
        for offer in report.unit_offers(force.id) if free else ():
            if offer.category in free and not offer.locked:
                add = partial(add_unit, catalogue=data, force_id=force.id, key=offer.key)
                yield _Candidate(Tweak(None, offer.name, "", "", "", 0, 1), offer.price, 0, add)


def _without(report: Report, record_id: int, roster: Roster) -> Roster:
    return remove(roster, report.catalogue, record_id)


def _changes(
    report: Report,
    unit_id: int,
    unit: str,
    controls: Sequence[Control],
    gap: Number,
    holder: str = "",
    group: ChoiceGroup | None = None,
) -> Iterator[_Candidate]:
    for control in controls:
        if isinstance(control, ChoiceGroup):
            if not control.prime and not control.hidden:
                inner = control if control.most == 1 else group
                yield from _changes(report, unit_id, unit, control.controls, gap, holder, inner)
            continue
        if control.count:
            within = control.name if control.is_model and control.name != unit else holder
            yield from _changes(report, unit_id, unit, control.controls, gap, within)
        if control.standard or control.unknown or not (gap > 0 or control.count or group):
            continue
        for count, rival in _counts(control, group):
            moved = count - control.count
            lost = moved * rival.price if rival and not rival.standard else 0
            estimate = moved * control.price - lost
            instead = rival.name if rival else ""
            tweak = Tweak(unit_id, unit, control.name, holder, instead, control.count, count)
            make = partial(
                set_count,
                catalogue=report.catalogue,
                unit_id=unit_id,
                path=control.path,
                count=count,
            )
            yield _Candidate(tweak, estimate, max(lost, -estimate, 0) + abs(moved), make)


def _counts(choice: Choice, group: ChoiceGroup | None) -> Iterator[tuple[int, Choice | None]]:
    """Each other count worth trying, with the choice that would give way to it."""
    together = bool(group and group.uniform)
    if not together:
        lowest = max(choice.least, choice.count - _MOST_STEPS) if choice.count else 0
        yield from ((count, None) for count in range(lowest, choice.count))
    if choice.locked:
        return
    others = [each for each in group.choices if each.count and each is not choice] if group else []
    full = group and group.count >= group.holders
    rival = next((each for each in others if each.standard or full), None)
    highest = choice.count + _MOST_STEPS
    if choice.most is not None:
        highest = min(highest, choice.most)
    counts = [choice.holders] if together else range(choice.count + 1, highest + 1)
    yield from ((count, rival) for count in counts if count != choice.count)
