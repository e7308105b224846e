"""Constraints as limits, and associations."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from msgspec.structs import replace

from armybuilder.catalogue.definitions import NO_DEFAULT
from armybuilder.catalogue.effects import Effect, Effects
from armybuilder.catalogue.limits import NO_LIMIT, Association, Bound, Limit, Share
from armybuilder.catalogue.queries import LIMIT_OF, SELECTIONS, Query, Scope
from armybuilder.sources.community.conditions import Conditions, Unsupported, every
from armybuilder.sources.community.elements import Element
from armybuilder.sources.community.modifiers import Modifiers

_EXACTLY = "exactly"
_BOUNDS = {
    "min": {"": Bound.MIN},
    "max": {"": Bound.MAX},
    _EXACTLY: {"-min": Bound.MIN, "-max": Bound.MAX},
}
_SHRINKING = (Scope.PARENT, Scope.FORCE, Scope.SLOT)


class Owner(Enum):
    SELECTION = auto()
    GROUP = auto()
    SLOT = auto()
    FORCE = auto()


def read_limits(
    conditions: Conditions, element: Element, owner: Owner, used_as: str, target: str
) -> Iterator[Limit | Unsupported]:
    """`used_as` is the id of the link through which `target` is reached, or else its own."""
    for constraint in element.parts("constraints"):
        try:
            yield from _limits(conditions, constraint, element.id, owner, used_as, target)
        except Unsupported as construct:
            yield construct


def for_both_bounds(effects: Sequence[Effect], elements: Iterable[Element]) -> list[Effect]:
    """A change to an `exactly` constraint is a change to both of the limits that it became."""
    pairs = {
        constraint.id
        for element in elements
        for constraint in element.parts("constraints")
        if constraint.text("type") == _EXACTLY
    }
    halves = (
        replace(effect, field=effect.field + suffix)
        for effect in effects
        if effect.field in pairs
        for suffix in _BOUNDS[_EXACTLY]
    )
    return [*effects, *halves]


def read_association(
    modifiers: Modifiers, sides: Sequence[Element], unsupported: list[str]
) -> Association:
    """`sides` are the association and, if it is shared, the link to it."""
    element, conditions = sides[0], modifiers.conditions.elsewhere()
    return Association(
        sides[-1].id,
        element.text("name").strip(),
        conditions.query(element),
        element.number("min"),
        element.number("max", NO_LIMIT),
        every(conditions.gate(side) for side in sides),
        element.flag("queryFromSelf"),
        element.text("action") == "group",
        element.text("defaultSelectionEntryId") != NO_DEFAULT,
        any(side.flag("hidden") for side in sides),
        Effects(effect for side in sides for effect in modifiers.read(side, unsupported)),
    )


def _limits(
    conditions: Conditions, element: Element, source: str, owner: Owner, used_as: str, target: str
) -> Iterator[Limit]:
    kind = element.text("type")
    if kind not in _BOUNDS:
        raise Unsupported(f'the constraint "{kind}"')
    scope, with_self = conditions.scope(element.text("scope") or Scope.PARENT)
    shared = element.flag("shared", True) or owner is Owner.SLOT
    shrinks = not shared and (scope in _SHRINKING or (scope, owner) == (Scope.ROSTER, Owner.FORCE))
    if shrinks or (scope, owner) == (Scope.SELF, Owner.GROUP):
        scope = Scope.CONTAINER
    field = conditions.measure(element)
    share = Share.OF_LIMIT if field.startswith(LIMIT_OF) else Share.OF_TOTAL
    query = Query(
        scope,
        element.text("childId") or (target if shared else used_as),
        field.removeprefix(LIMIT_OF),
        element.flag("includeChildSelections"),
        element.flag("includeChildForces") and (owner is Owner.FORCE or not shrinks),
        with_self,
        joined=element.flag("traverseAssociationGroup"),
    )
    for suffix, bound in _BOUNDS[kind].items():
        yield Limit(
            element.id + suffix,
            bound,
            query,
            element.number("value"),
            source,
            _sentence(element),
            "needs a free {name} slot" if owner is Owner.SLOT and scope == Scope.PARENT else "",
            share=share if element.flag("percentValue") else None,
            may_be_negative=element.flag("negative"),
            automatic=element.flag("automatic"),
        )


def _sentence(element: Element) -> str:
    sentence = element.text("message")
    if "{" not in sentence:
        return sentence
    percent = element.flag("percentValue")
    field = element.text("field") or SELECTIONS
    blanks = {
        "{current}": "{found}",
        "{value}": element.text("value") if percent else "{allowed}",
        "{total}": "{allowed}",
        "{of}": "{name}",
        "{this}": "{name}",
        "{scope}": "{" + (element.text("scope") or Scope.PARENT) + "}",
        "{primary-catalogue}": "{faction}",
        "{field}": "{measure}" if field != SELECTIONS else field,
        "{%}": "%" if percent else "",
    }
    for theirs, ours in blanks.items():
        sentence = sentence.replace(theirs, ours)
    return sentence
