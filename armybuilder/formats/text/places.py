"""Searches a unit for where an item fits, when that is not just where the text has it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from armybuilder.formats.text.items import Item, Tie
from armybuilder.formats.text.menu import Reading
from armybuilder.formats.text.names import Fit, key_of
from armybuilder.formats.text.picks import Pick, Way
from armybuilder.formats.text.vocabulary import vocabulary
from armybuilder.formats.text.ways import (
    is_plural,
    kinds_in,
    ways_in_unit,
)

Chain = tuple[Pick, ...]  # From the unit down to a holder.

_MOST_HOSTS = 3


class Place(NamedTuple):
    """Where a name fits: on the last of `chain`, on its models, or below `hosts` within it."""

    fit: Fit
    chain: Chain
    readings: list[Reading]
    hosts: tuple[Reading, ...] = ()
    loose: Sequence[Way] = ()


def best_place(item: Item, chain: Chain, scope: Chain) -> Place | None:
    """`scope` goes on from `chain` to the model on an earlier line, where indents were lost."""
    for worst in (Fit.EXACT, Fit.SLIP):
        if places := list(_places(item, chain, scope, worst)):
            return min(places, key=lambda p: (p.fit, all(r.out_of_place for r in p.readings)))
    return None


def is_for_others(item: Item, reading: Reading, chain: Chain) -> bool:
    """As the lasrifles are in "Sergeant with power sword, lasrifles"."""
    alone = len(chain) > 1 and chain[-1].reading.is_model and chain[-1].way.amount == 1
    several = is_plural(item, reading) or item.amount > max(1, reading.most or 1)
    return alone and item.tie is not Tie.STRICT and several


def _places(item: Item, chain: Chain, scope: Chain, worst: Fit) -> Iterator[Place]:
    own = chain[-1].reading.menu.find(item, Fit.SLIP).values
    may_move = item.tie is Tie.LOOSE or bool(own and is_for_others(item, own[0], chain))
    levels = [scope[:depth] for depth in range(len(scope), len(chain), -1)]
    levels += [chain[:depth] for depth in range(len(chain), 0, -1)]
    for level in levels:
        holder = level[-1]
        fit, readings = _likely(item, holder.reading, worst)
        if readings and not is_for_others(item, readings[0], level):
            yield Place(fit, level, readings)
        # What the text gives to one kind of model is never handed to another.
        if may_move or readings or not any(pick.reading.is_model for pick in chain[len(level) :]):
            yield from _on_models(item, level, worst)
        yield from _below_hosts(item, level, holder.reading, holder, worst)


def _on_models(item: Item, chain: Chain, worst: Fit) -> Iterator[Place]:
    holder = chain[-1]
    kinds = kinds_in(holder) if holder.reading.menu.models else []
    found = {kind: _likely(item, _reading_at(holder, kind.path)[-1], worst) for kind in kinds}
    best = min((fit for fit, _ in found.values()), default=Fit.NONE)
    offers = [(kind, each) for kind, (fit, same) in found.items() if fit is best for each in same]
    if best is not Fit.EXACT:
        offers = [(kind, each) for kind, each in offers if not each.out_of_place] or offers
    if offers:
        first, readings = offers[0][0], [each for _, each in offers]
        if readings[0].is_model or (first.number == 1 and all(k is first for k, _ in offers)):
            own = [each for kind, each in offers if kind is first]
            yield Place(best, chain, own, _reading_at(holder, first.path))
        else:
            yield Place(best, chain, readings, (), [*ways_in_unit(item, offers, chain[0].reading)])
    for kind in (each for each in kinds if each.number == 1):
        hosts = _reading_at(holder, kind.path)
        named = next((pick for pick in holder.walk() if pick.reading is hosts[-1]), None)
        yield from _below_hosts(item, chain, hosts[-1], named, worst, hosts)


def _likely(item: Item, holder: Reading, worst: Fit) -> tuple[Fit, list[Reading]]:
    """A name that is not exact means nothing out of reach while something in reach fits."""
    fit, readings = holder.menu.find(item, worst)
    if fit is Fit.PART:
        readings = [each for each in readings if item.prime or not each.prime]
    if item.prime:
        readings = [each for each in readings if each.prime] or readings
    if fit is not Fit.EXACT:
        readings = [each for each in readings if not each.out_of_place] or readings
    return (fit if readings else Fit.NONE), readings


def _below_hosts(
    item: Item,
    chain: Chain,
    holder: Reading,
    named: Pick | None,
    worst: Fit,
    hosts: tuple[Reading, ...] = (),
) -> Iterator[Place]:
    """Under an upgrade that the text has named, or one that costs nothing to add."""
    menu, key = holder.menu, key_of(item.name)
    picks = {pick.reading: pick for pick in named.children} if named else {}
    held = {stack.key for stack in menu.defaults}
    offers = (menu[each.key] for each in menu.offered.options.values() if each.entry.members)
    for host in (
        sorted(offers, key=lambda each: each not in picks) if len(hosts) < _MOST_HOSTS else ()
    ):
        if host.is_model or (worst is Fit.EXACT and key not in vocabulary(host.entry)):
            continue
        is_there = host in picks or host.option.key in held
        if is_there or not (host.prime or host.price or (worst and host.out_of_place)):
            fit, readings = _likely(item, host, worst)
            if readings:
                yield Place(fit, chain, readings, (*hosts, host))
            yield from _below_hosts(item, chain, host, picks.get(host), worst, (*hosts, host))


def _reading_at(holder: Pick, path: tuple[str, ...]) -> tuple[Reading, ...]:
    readings = [holder.reading]
    for key in path:
        readings.append(readings[-1].menu[key])
    return tuple(readings[1:])
