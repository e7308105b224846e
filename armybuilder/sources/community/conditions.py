"""Conditions and repeats, as gates."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import (
    ALWAYS,
    ANY,
    FORCES,
    LIMIT_OF,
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
_OF_NUMBERS = {*_FOLDS, *_ORDERINGS}
_DECIDING: dict[str, Gate] = {"and": NEVER, "or": ALWAYS}
_SCOPES = {scope.value: scope for scope in Scope if scope is not Scope.CONTAINER}
_SCOPES[OWN_CATALOGUE] = Scope.FORCE
_WITH_SELF = "-self"
MEASURES = (SELECTIONS, FORCES, "associations")
_REPEATING = ("conditionGroups", "localConditionGroups")
# Far more than real data has, and few enough for Python's stack.
_DEEPEST = 220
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

    def measure(self, element: Element) -> str:
        field = element.text("field") or SELECTIONS
        if field in MEASURES or field.removeprefix(LIMIT_OF) in self._library.cost_types:
            return field
        raise Unsupported(f'the field "{field}"')

    def query(self, element: Element, measure: str = "") -> Query:
        scope, with_self = self.scope(element.text("scope") or Scope.SELF)
        query = Query(
            scope,
            element.text("childId") or ANY,
            measure or self.measure(element),
            element.flag("includeChildSelections"),
            element.flag("includeChildForces"),
            with_self,
            element.flag("percentValue"),
            element.flag("traverseAssociationGroup"),
        )
        return self._queries.setdefault(query, query)

    def gate(self, element: Element) -> Gate:
        """All the conditions written directly on the element."""
        return every(self._members(element, 0, "and"))

    def repeats(self, element: Element) -> tuple[tuple[Repeat, ...], ...]:
        level = list(self._written_repeats(element))
        groups = [(kind, group) for kind in _REPEATING for group in element.parts(kind)]
        for kind, group in groups:
            level += self._written_repeats(group)
            if times := group.number("repeats"):
                level.append(self._group_as_repeat(group, kind == "localConditionGroups", times))
            if kind == "conditionGroups":
                groups += ((inner, each) for inner in _REPEATING for each in group.parts(inner))
        return (tuple(level),) if level else ()

    def _written_repeats(self, element: Element) -> Iterator[Repeat]:
        for each in element.parts("repeats"):
            every_so_many, times = each.number("value", 1), each.number("repeats", 1)
            yield Repeat(self.query(each), every_so_many, times, each.flag("roundUp"))

    def _group_as_repeat(self, element: Element, is_local: bool, times: Number) -> Repeat:
        """Once for each selection that the group counts, or as often as its number says."""
        kind = element.text("type")
        # As in any repeat, "at least 3" applies once for each full 3.
        step = max(1, element.number("value")) if is_local and kind == "atLeast" else 1
        if is_local:
            counted = self._local_group(element, 0)
            counted = counted if kind == "always" else _matches(counted)
        elif kind in _FOLDS:
            counted = self._group(element, 0)
        elif kind in ("", "and", "or"):
            counted = Formula(tuple(map(_matches, self._members(element, 0))), Fold.ADD)
        elif kind == "count":
            counted = Formula(tuple(AllOf((m,)) for m in self._members(element, 0)), Fold.ADD)
        else:
            counted = AllOf((self._group(element, 0),))
        return Repeat(Query(Scope.SELF), step, times, counted=counted)

    def _members(self, element: Element, depth: int, kind: str = "") -> list[Gate]:
        """Those of a group of this kind, up to the first that decides it."""
        if depth > _DEEPEST:
            raise Unsupported(f"conditions that nest more than {_DEEPEST} deep")
        members: list[Gate] = []
        for wrapper in ("conditions", *_REPEATING):
            for part in element.parts(wrapper) if wrapper in element else ():
                if wrapper == "conditionGroups":
                    member = self._group(part, depth + 1)
                elif wrapper == "localConditionGroups":
                    member = self._local_group(part, depth + 2)
                elif kind in _OF_NUMBERS and part.text("type") in ("", *_RELATIONS):
                    member = Compare(self.query(part), Relation.MORE, 0)
                else:
                    member = self._condition(part)
                if member is _DECIDING.get(kind):
                    return [member]
                members.append(member)
        return members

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
        return Is(self.query(element, SELECTIONS))

    def _group(self, element: Element, depth: int) -> Gate:
        kind = element.text("type") or "and"
        members = self._members(element, depth, kind)
        if kind == "and":
            return every(members)
        if kind == "or":
            return some(members)
        if kind == "not":
            return negated(every(members))
        if kind == "count":
            least, most = element.number("min", 1), element.number("max", -1)
            return SomeOf(tuple(members), least, len(members) if most < 0 else most)
        if kind in _FOLDS:
            return Formula(tuple(members), _FOLDS[kind])
        if kind in _ORDERINGS:
            return InOrder(tuple(members), _ORDERINGS[kind])
        raise Unsupported(f'the condition group "{kind}"')

    def _local_group(self, element: Element, depth: int) -> Gate:
        kind = element.text("type")
        if kind != "always" and kind not in _RELATIONS:
            raise Unsupported(f'the local condition group "{kind}"')
        query, where = self.query(element), every(self.elsewhere()._members(element, depth))
        for member in where.gates if isinstance(where, AllOf) else (where,):
            # Asking the index for the kind that is wanted spares a test of every selection.
            if query.tag == ANY and isinstance(member, Is) and member.query.scope == Scope.SELF:
                query = replace(query, tag=member.query.tag)
        if kind == "always":
            return CountWhere(query, where, Relation.AT_LEAST, 0)
        return CountWhere(query, where, _RELATIONS[kind], element.number("value"))


def _matches(gate: Gate) -> Gate:
    """As a number: 0 if the gate fails, else what it counts. One that asks for none counts 1."""
    return Formula((AllOf((gate,)), Formula((gate, ALWAYS), Fold.MAX)), Fold.MULTIPLY)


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
