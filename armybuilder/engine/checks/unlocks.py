"""Matches detachments to the officers who unlock them. Lists do not store this."""

from collections.abc import Iterator

from msgspec import Struct

from armybuilder.catalogue.english import listed
from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.core.gates import holds
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.tree import Tree


class Key(Struct, eq=False):
    """One unlock: an officer's right to one detachment."""

    officer: Node
    opens: tuple[str, ...]
    spent_on: Node | None = None

    def fits(self, force: Node) -> bool:
        return not force.tags.isdisjoint(self.opens)


class Matching:
    """A detachment is opened only by an officer who was already in the army without it."""

    def __init__(self, tree: Tree) -> None:
        own = {force: list(_keys_in(force)) for force in tree.forces}
        self.locked = [force for force in tree.forces if force.force_entry.needs_unlock]
        self.keys = [key for force in tree.forces if force not in self.locked for key in own[force]]
        self._usable: dict[Node, int] = {}
        # Those that bring officers go first, and of them the ones that fewest officers can open.
        every_key = [key for keys in own.values() for key in keys]
        waiting = sorted(
            (force for force in self.locked if own[force]),
            key=lambda force: (sum(key.fits(force) for key in every_key), -len(own[force])),
        )
        while opened := next((force for force in waiting if self._open(force)), None):
            waiting.remove(opened)
            self.keys += own[opened]
        # The officers of a detachment that is itself at fault still count: one slip, one problem.
        self.keys += [key for force in waiting for key in own[force]]
        unopened = [force for force in self.locked if not own[force] and not self._open(force)]
        self.unopened = waiting + unopened

    def could_open(self, force: Node) -> bool:
        """Whether one more such detachment would be unlocked."""
        return self._chain(force, set()) is not None

    def _open(self, force: Node) -> bool:
        chain = self._chain(force, set())
        if chain is None:
            return False
        self._usable[force] = len(self.keys)
        for key, opened in chain:
            key.spent_on = opened
        return True

    def _chain(self, force: Node, tried: set[Key]) -> list[tuple[Key, Node]] | None:
        """The changes of key that make room for the force."""
        usable = self.keys[: self._usable.get(force, len(self.keys))]
        fitting = [key for key in usable if key not in tried and key.fits(force)]
        if free := [key for key in fitting if key.spent_on is None]:
            return [(min(free, key=lambda key: len(key.opens)), force)]
        tried.update(fitting)
        for key in fitting:
            assert key.spent_on
            if (rest := self._chain(key.spent_on, tried)) is not None:
                return [*rest, (key, force)]
        return None


def unlock_faults(tree: Tree, matching: Matching) -> Iterator[Fault]:
    doubtful = any(root.unknown for force in tree.forces for root in force.children)
    for force in matching.unopened:
        needed = force.force_entry.needs_unlock
        assert needed
        alike = [other for other in matching.locked if other.force_entry.needs_unlock is needed]
        rivals = dict.fromkeys(
            f"{key.spent_on.definition.name} ({key.spent_on.force_entry.kind})"
            for key in matching.keys
            if key.spent_on and key.fits(force) and key.spent_on not in alike
        )
        besides = f" besides {listed(list(rivals), 'and')}" if rivals else ""
        yield Fault(
            Breach.NOT_UNLOCKED,
            force,
            Severity.UNCHECKED if doubtful else Severity.ERROR,
            found=len(alike),
            allowed=sum(other not in matching.unopened for other in alike),
            sentence=needed.way_out.replace("{besides}", besides),
        )


def _keys_in(force: Node) -> Iterator[Key]:
    for unit in force.children:
        for grant in unit.entry.grants:
            if holds(grant.gate, unit):
                yield from (Key(unit, grant.opens) for _ in range(grant.count))
