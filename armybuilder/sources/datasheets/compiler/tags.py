"""The tags of compiled datasheets, and the few kinds of query and limit made from them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from armybuilder.catalogue.catalogue import POINTS
from armybuilder.catalogue.limits import Bound, Limit
from armybuilder.catalogue.queries import MODEL, Compare, Gate, Is, Query, Relation, Scope, any_of
from armybuilder.sources.datasheets.places import slug
from armybuilder.sources.linking.table import alliance

# Every price is kept under both, so that it also counts in a list that is linked to other data.
POINT_IDS = (POINTS, alliance().points)
PRIME = "prime:any"
UNLOCKS_NOTHING = "unlocks:nothing"

UNIT_MODELS = Query(Scope.ROOT, MODEL, deep=True)

T = TypeVar("T")


def tag(family: str, name: str) -> str:
    """Ids hold no colon, so a tag is never mistaken for one. A few are the community's own."""
    own = f"{family}:{slug(name)}"
    return alliance().tags.get(own, own)


def priced(points: int) -> dict[str, int]:
    return dict.fromkeys(POINT_IDS, points)


def present(scope: Scope, tags: Iterable[str], deep: bool = False) -> Gate:
    """Something in the scope has one of the tags."""
    return any_of(*(Compare(Query(scope, t, deep=deep), Relation.AT_LEAST, 1) for t in tags))


def is_any(scope: Scope, tags: Iterable[str]) -> Gate:
    """The scope node itself has one of the tags."""
    return any_of(*(Is(Query(scope, t)) for t in tags))


def at_most(query: Query, value: int, sentence: str, reason: str = "", name: str = "max") -> Limit:
    return Limit(f"limit:{name}", Bound.MAX, query, value, sentence=sentence, reason=reason)


def at_least(query: Query, value: int, sentence: str) -> Limit:
    return Limit("limit:min", Bound.MIN, query, value, sentence=sentence)


def per_scope(scope: Scope, counted: str, value: int | None, name: str) -> tuple[Limit, ...]:
    """ "Once in each detachment", or in the army."""
    if value is None:
        return ()
    where = "the army" if scope is Scope.ROSTER else "a detachment"
    reason = f"is limited to {{allowed}} in {where}"
    sentence = f"{name} {reason}, but is taken {{found}} times; remove {{difference}}"
    return (at_most(Query(scope, counted, deep=True), value, sentence, reason, f"per-{scope}"),)


def ready(made: Iterable[T]) -> Callable[[], Sequence[T]]:
    """Already made, in the form that definitions ask for. Unlike a lambda, it can be cached."""
    return partial(tuple, tuple(made))
