"""Cost types, and which of them is the points."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from armybuilder.catalogue.catalogue import CostType
from armybuilder.catalogue.effects import Effects
from armybuilder.sources.community.conditions import Conditions
from armybuilder.sources.community.library import Library
from armybuilder.sources.community.modifiers import Modifiers

_POINTS = re.compile(r"pts?|points?|point\(s\)", re.IGNORECASE)


def read_cost_types(library: Library) -> dict[str, CostType]:
    modifiers = Modifiers(Conditions(library, None), library, lambda *_: None)
    found: dict[str, CostType] = {}
    for cost_id, element in library.cost_types.items():
        limit = element.number("defaultCostLimit", -1)
        found[cost_id] = CostType(
            cost_id,
            element.text("name").strip(),
            element.flag("hidden"),
            limit if limit >= 0 else None,
            Effects(replace(effect, reach=None) for effect in modifiers.read(element, [])),
        )
    return found


def points_among(cost_types: Iterable[CostType]) -> str:
    best = min(cost_types, key=lambda c: (not _POINTS.fullmatch(c.name), c.hidden), default=None)
    return best.id if best else ""
