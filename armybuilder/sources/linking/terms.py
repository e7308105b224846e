"""The terms on which a faction joins another's army, whichever source either comes from."""

from armybuilder.catalogue.limits import ALLIED_SHARE, Bound, Limit, Requirement, Share
from armybuilder.catalogue.queries import (
    FORCES,
    NEVER,
    Compare,
    CountWhere,
    Gate,
    Is,
    Not,
    Query,
    Relation,
    Scope,
    any_of,
)
from armybuilder.sources.linking.table import alliance

GUEST = "force:guest"  # Tags each top force but the army's own.
NOT_FOR_PLAY = Requirement(
    NEVER, "is for listing models, and is no part of an army", "move its units to a detachment"
)


def allied_share() -> Limit:
    table = alliance()
    return Limit(
        ALLIED_SHARE,
        Bound.MAX,
        Query(Scope.ROSTER, table.allied_frame, table.points),
        table.percent,
        sentence=(
            f"allies cost {{found}} points, but may cost at most {table.percent}% of the limit, "
            "which is {allowed}; cut {difference} point{difference:|s} from them or raise the limit"
        ),
        share=Share.OF_LIMIT,
        round_up=True,
    )


def of_another_faction(faction_tag: str) -> Requirement:
    is_army = Not(any_of(Is(Query(Scope.SELF, GUEST)), Is(Query(Scope.PARENT, faction_tag))))
    armies = Query(Scope.ROSTER, faction_tag, FORCES)
    return Requirement(
        CountWhere(armies, is_army, Relation.EQUAL, 0),
        "must be of another faction than the Primary Detachment",
        "remove it, or move its units to the army's own detachments",
    )


def terms_for_allies(faction_tag: str) -> tuple[Requirement, ...]:
    """An ally is not of the Primary's faction, and some armies take no allies."""
    barred = (
        Requirement(
            Compare(Query(Scope.ROSTER, chart, FORCES), Relation.EQUAL, 0),
            f"cannot join {army}",
            "remove it",
        )
        for chart, army in alliance().no_allies.items()
    )
    return (of_another_faction(faction_tag), *barred)


def terms_of_side(faction_id: str) -> tuple[Requirement, ...]:
    table = alliance()
    if not (side := table.sides.get(faction_id)):
        return ()
    others = set(table.sides.values()) - {side}
    against = any_of(*(army_has(table.tags[f"allegiance:{each.lower()}"]) for each in others))
    reason = f"is for {side} armies only"
    return (Requirement(Not(against), reason, "remove it or change allegiance"),)


def under_own_faction(faction_id: str) -> Requirement:
    """Each side's officers unlock only their own detachments."""
    return Requirement(
        Is(Query(Scope.PARENT, faction_id)),
        "stands among another faction's detachments, whose officers cannot unlock it",
        "remove it, and add its faction as allies",
    )


def army_has(tag: str) -> Gate:
    return Compare(Query(Scope.ROSTER, tag, deep=True), Relation.AT_LEAST, 1)
