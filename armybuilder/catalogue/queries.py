"""Questions about a list, and the gates built from them."""

import operator
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from armybuilder.catalogue.numbers import Number

# Tags that every catalogue has. Entry ids, categories and faction ids are tags too.
ANY = "any"
UNIT = "unit"
MODEL = "model"
UPGRADE = "upgrade"

# Measures. Any other measure is the id of a cost type.
SELECTIONS = "selections"
FORCES = "forces"
LIMIT_OF = "limit::"


class Scope(StrEnum):
    """Where a query looks. A scope that is none of these is the id of an enclosing node."""

    SELF = "self"
    PARENT = "parent"
    CONTAINER = "container"
    FORCE = "force"
    ROSTER = "roster"
    ROOT = "root-entry"
    SLOT = "primary-category"
    UNIT = "unit"
    MODEL = "model"
    UPGRADE = "upgrade"
    MODEL_OR_UNIT = "model-or-unit"
    NON_UPGRADE = "non-upgrade-entry"
    GROUP = "group"
    LINK = "link"
    ANCESTOR = "ancestor"


class Query(Struct, frozen=True):
    """From here, go to `scope` and total `measure` over what has `tag` below it."""

    scope: str
    tag: str = ANY
    measure: str = SELECTIONS
    deep: bool = False
    child_forces: bool = False
    with_self: bool = False
    percent: bool = False
    joined: bool = False  # Sums over all that associations join to the scope node.

    @property
    def needs_its_tag(self) -> bool:
        """Whether its total is 0 unless something in the list has the tag."""
        asks_itself = self.with_self or self.scope in (Scope.SELF, Scope.ANCESTOR)
        return self.measure in (SELECTIONS, FORCES) and not asks_itself


class Relation(StrEnum):
    AT_LEAST = "at least"
    AT_MOST = "at most"
    MORE = "more than"
    LESS = "fewer than"
    EQUAL = "exactly"
    UNEQUAL = "other than"


RELATIONS: dict[Relation, Callable[[Number, Number], bool]] = {
    Relation.AT_LEAST: operator.ge,
    Relation.AT_MOST: operator.le,
    Relation.MORE: operator.gt,
    Relation.LESS: operator.lt,
    Relation.EQUAL: operator.eq,
    Relation.UNEQUAL: operator.ne,
}


class Compare(Struct, frozen=True):
    query: Query
    relation: Relation
    value: Number


class Is(Struct, frozen=True):
    """The scope node itself has the query's tag."""

    query: Query


class AllOf(Struct, frozen=True):
    gates: tuple["Gate", ...]


class AnyOf(Struct, frozen=True):
    gates: tuple["Gate", ...]


class Not(Struct, frozen=True):
    gate: "Gate"


class CountWhere(Struct, frozen=True):
    """Compares how many of the query's selections pass `where`, each tested as "here"."""

    query: Query
    where: "Gate"
    relation: Relation
    value: Number


class Before(Struct, frozen=True):
    """Within a CountWhere: the selection tested is earlier in the list than the one asking."""


class SomeOf(Struct, frozen=True):
    """Between `least` and `most` of the gates hold."""

    gates: tuple["Gate", ...]
    least: Number
    most: Number


class Fold(StrEnum):
    ADD = "add"
    SUBTRACT = "subtract"
    MULTIPLY = "multiply"
    DIVIDE = "divide"
    MODULO = "modulo"
    POWER = "power"
    MIN = "min"
    MAX = "max"


class Formula(Struct, frozen=True):
    """A number folded from its members' numbers, left to right. As a gate: it is not 0.

    A comparison's number is its total, and that of any other gate is 1 or 0.
    """

    gates: tuple["Gate", ...]
    fold: Fold


class InOrder(Struct, frozen=True):
    """Each member's number stands in the relation to the next."""

    gates: tuple["Gate", ...]
    relation: Relation


Gate: TypeAlias = (
    Compare | Is | AllOf | AnyOf | Not | CountWhere | Before | SomeOf | Formula | InOrder
)

ALWAYS = AllOf(())
NEVER = AnyOf(())


class Repeat(NamedTuple):
    """`times` applications for each full `every` that the query finds."""

    query: Query
    every: Number = 1
    times: Number = 1
    round_up: bool = False
    counted: Gate | None = None  # Its number, as in a Formula, stands in for the query's total.


def all_of(*gates: Gate) -> Gate:
    real = tuple(gate for gate in gates if gate is not ALWAYS)
    return ALWAYS if not real else real[0] if len(real) == 1 else AllOf(real)


def any_of(*gates: Gate) -> Gate:
    if any(gate is ALWAYS for gate in gates):
        return ALWAYS
    return gates[0] if len(gates) == 1 else AnyOf(gates)


def queries_in(gate: Gate) -> Iterator[Query]:
    match gate:
        case AllOf(gates) | AnyOf(gates) | SomeOf(gates) | Formula(gates) | InOrder(gates):
            for member in gates:
                yield from queries_in(member)
        case Not(inner):
            yield from queries_in(inner)
        case CountWhere(query, where):
            yield query
            yield from queries_in(where)
        case Compare(query) | Is(query):
            yield query


def tags_needed(gate: Gate) -> tuple[frozenset[str], ...]:
    """The gate fails unless the list has a tag from each of these sets."""
    match gate:
        case Compare(query, relation, value):
            if query.needs_its_tag and not RELATIONS[relation](0, value):
                return (frozenset((query.tag,)),)
        case AllOf(gates):
            return tuple(needed for member in gates for needed in tags_needed(member))
        case AnyOf(gates):
            if all(each := [tags_needed(member) for member in gates]):
                return (frozenset(tag for needed in each for tag in needed[0]),)
    return ()
