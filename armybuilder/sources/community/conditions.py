"""Conditions and repeats, as gates."""

import re
from collections.abc import Iterable
from dataclasses import replace

from armybuilder.catalogue.queries import (
    ALWAYS,
    ANY,
    NEVER,
    SELECTIONS,
    AllOf,
    AnyOf,
    Before,
    Compare,
    CountWhere,
    Fold,
    Formula,
    Gate,
    InOrder,
    Is,
    Not,
    Query,
    Relation,
    Repeat,
    Scope,
    SomeOf,
)
from armybuilder.sources.community.elements import Element
from armybuilder.sources.community.library import Library

OWN_CATALOGUE = "primary-catalogue"

_RELATIONS = {
    "atLeast": Relation.AT_LEAST,
    "atMost": Relation.AT_MOST,
    "greaterThan": Relation.MORE,
    "lessThan": Relation.LESS,
    "equalTo": Relation.EQUAL,
    "notEqualTo": Relation.UNEQUAL,
}
_ORDERINGS = {
    "greaterOrEqual": Relation.AT_LEAST,
    "lessOrEqual": Relation.AT_MOST,
    "greater": Relation.MORE,
    "less": Relation.LESS,
    "equal": Relation.EQUAL,
    "notEqual": Relation.UNEQUAL,
}
_PLAIN: dict[str, Gate] = {"always": ALWAYS, "never": NEVER, "before": Before()}
_FOLDS = {fold.value: fold for fold in Fold}
_SCOPES = {scope.value: scope for scope in Scope if scope is not Scope.CONTAINER}
_SCOPES[OWN_CATALOGUE] = Scope.FORCE
_WITH_SELF = "-self"
# Generated ids are hexadecimal, so these letters mark a word.
_WORD = re.compile(r"[a-zA-Z-]*[g-zG-Z][a-zA-Z-]*")


class Unsupported(Exception):
    """Names a construct that cannot be run."""


class Conditions:
    """Reads them for one faction, so that tests of the faction are answered once and for all."""

    def __init__(self, library: Library, faction_id: str | None) -> None:
        self._library = library
        self._faction_id = faction_id
        self._queries: dict[Query, Query] = {}

    def elsewhere(self) -> "Conditions":
        """For conditions that are tested at other selections, which may be an ally's."""
        return Conditions(self._library, None)

    def scope(self, written: str) -> tuple[str, bool]:
        """The scope, and whether the node that asks is a candidate too."""
        if scope := _SCOPES.get(written):
            return scope, False
        if scope := _SCOPES.get(written.removesuffix(_WITH_SELF)):
            return scope, True
        if _WORD.fullmatch(written) and not self._library.name_of(written):
            raise Unsupported(f'the scope "{written}"')
        return written, False

    def query(self, element: Element) -> Query:
        scope, with_self = self.scope(element.text("scope") or Scope.SELF)
        query = Query(
            scope,
            element.text("childId") or ANY,
            element.text("field") or SELECTIONS,
            element.flag("includeChildSelections"),
            element.flag("includeChildForces"),
            with_self,
            element.flag("percentValue"),
            element.flag("traverseAssociationGroup"),
        )
        return self._queries.setdefault(query, query)

    def gate(self, element: Element) -> Gate:
        """All the conditions written directly on the element."""
        return every(self._members(element))

    def repeats(self, element: Element) -> tuple[tuple[Repeat, ...], ...]:
        level = tuple(
            Repeat(
                self.query(each),
                each.number("value", 1),
                each.number("repeats", 1),
                each.flag("roundUp"),
            )
            for each in element.parts("repeats")
        )
        return (level,) if level else ()

    def _members(self, element: Element, as_numbers: bool = False) -> Iterable[Gate]:
        for condition in element.parts("conditions"):
            if as_numbers and condition.text("type") in ("", *_RELATIONS):
                yield Compare(self.query(condition), Relation.MORE, 0)
            else:
                yield self._condition(condition)
        yield from map(self._group, element.parts("conditionGroups"))
        yield from map(self._local_group, element.parts("localConditionGroups"))

    def _condition(self, element: Element) -> Gate:
        kind = element.text("type")
        if kind == "instanceOf":
            return self._instance(element)
        if kind == "notInstanceOf":
            return negated(self._instance(element))
        if relation := _RELATIONS.get(kind):
            query, value = self.query(element), element.number("value")
            gate = Compare(query, relation, value)
            if relation is Relation.AT_LEAST and query.scope == Scope.SELF and value <= 0:
                # Both programs hold that nothing is not "at least 0" here.
                return AllOf((gate, Compare(query, Relation.UNEQUAL, 0)))
            return gate
        if kind in _PLAIN:
            return _PLAIN[kind]
        raise Unsupported(f'the condition "{kind}"')

    def _instance(self, element: Element) -> Gate:
        tag = element.text("childId")
        if self._faction_id and tag in self._library.catalogues:
            if _SCOPES.get(element.text("scope")) is Scope.FORCE:
                return ALWAYS if tag == self._faction_id else NEVER
        return Is(self.query(element))

    def _group(self, element: Element) -> Gate:
        kind = element.text("type") or "and"
        if kind == "and":
            return self.gate(element)
        if kind == "or":
            return some(self._members(element))
        if kind == "not":
            return negated(self.gate(element))
        if kind == "count":
            gates = tuple(self._members(element))
            most = element.number("max", -1)
            return SomeOf(gates, element.number("min", 1), len(gates) if most < 0 else most)
        if kind in _FOLDS:
            return Formula(tuple(self._members(element, as_numbers=True)), _FOLDS[kind])
        if kind in _ORDERINGS:
            return InOrder(tuple(self._members(element, as_numbers=True)), _ORDERINGS[kind])
        raise Unsupported(f'the condition group "{kind}"')

    def _local_group(self, element: Element) -> Gate:
        kind = element.text("type")
        if kind not in _RELATIONS:
            raise Unsupported(f'the local condition group "{kind}"')
        query, where = self.query(element), self.elsewhere().gate(element)
        for member in where.gates if isinstance(where, AllOf) else (where,):
            # Asking the index for the kind that is wanted spares a test of every selection.
            if query.tag == ANY and isinstance(member, Is) and member.query.scope == Scope.SELF:
                query = replace(query, tag=member.query.tag)
        return CountWhere(query, where, _RELATIONS[kind], element.number("value"))


def every(gates: Iterable[Gate]) -> Gate:
    kept: list[Gate] = []
    for gate in gates:
        if gate is NEVER:
            return NEVER
        kept += gate.gates if isinstance(gate, AllOf) else (gate,)
    return ALWAYS if not kept else kept[0] if len(kept) == 1 else AllOf(tuple(kept))


def some(gates: Iterable[Gate]) -> Gate:
    kept: list[Gate] = []
    for gate in gates:
        if gate is ALWAYS:
            return ALWAYS
        kept += gate.gates if isinstance(gate, AnyOf) else (gate,)
    return NEVER if not kept else kept[0] if len(kept) == 1 else AnyOf(tuple(kept))


def negated(gate: Gate) -> Gate:
    return NEVER if gate is ALWAYS else ALWAYS if gate is NEVER else Not(gate)
