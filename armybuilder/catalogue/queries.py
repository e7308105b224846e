"""Questions about a list, and the gates built from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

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


@dataclass(frozen=True, slots=True)
class Query:
    """From here, go to `scope` and total `measure` over what has `tag` below it."""

    scope: str
    tag: str = ANY
    measure: str = SELECTIONS
    deep: bool = False
    child_forces: bool = False
    with_self: bool = False
    percent: bool = False


class Relation(StrEnum):
    AT_LEAST = "at least"
    AT_MOST = "at most"
    MORE = "more than"
    LESS = "fewer than"
    EQUAL = "exactly"
    UNEQUAL = "other than"


@dataclass(frozen=True, slots=True)
class Compare:
    query: Query
    relation: Relation
    value: Number


@dataclass(frozen=True, slots=True)
class Is:
    """The scope node itself has the query's tag."""

    query: Query


@dataclass(frozen=True, slots=True)
class AllOf:
    gates: tuple["Gate", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    gates: tuple["Gate", ...]


@dataclass(frozen=True, slots=True)
class Not:
    gate: "Gate"


@dataclass(frozen=True, slots=True)
class CountWhere:
    """Compares how many of the query's selections pass `where`, each tested as "here"."""

    query: Query
    where: "Gate"
    relation: Relation
    value: Number


Gate: TypeAlias = Compare | Is | AllOf | AnyOf | Not | CountWhere

ALWAYS = AllOf(())
NEVER = AnyOf(())


@dataclass(frozen=True, slots=True)
class Repeat:
    """`times` applications for each full `every` that the query finds."""

    query: Query
    every: Number = 1
    times: Number = 1
    round_up: bool = False


def all_of(*gates: Gate) -> Gate:
    real = tuple(gate for gate in gates if gate is not ALWAYS)
    return ALWAYS if not real else real[0] if len(real) == 1 else AllOf(real)


def any_of(*gates: Gate) -> Gate:
    if any(gate is ALWAYS for gate in gates):
        return ALWAYS
    return gates[0] if len(gates) == 1 else AnyOf(gates)


def queries_in(gate: Gate) -> Iterator[Query]:
    match gate:
        case AllOf(gates) | AnyOf(gates):
            for member in gates:
                yield from queries_in(member)
        case Not(inner):
            yield from queries_in(inner)
        case CountWhere(query, where):
            yield query
            yield from queries_in(where)
        case _:
            yield gate.query
