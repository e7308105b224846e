"""A unit's price, part by part."""

from msgspec import Struct

from armybuilder.catalogue.effects import Op
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.catalogue.queries import MODEL
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.values import Step, effects_on, name_of, number_after


class PricePart(Struct, frozen=True):
    name: str
    count: int
    each: Number
    upgrade: bool  # Rather than the unit itself or a model.
    path: tuple[str, ...]  # Of its control on the unit's sheet.

    @property
    def points(self) -> Number:
        return self.count * self.each

    def __str__(self) -> str:
        times = f"{self.count} × " if self.count != 1 else ""
        return f"{times}{show_number(self.each)} {self.name}"


def price_parts(unit: Node) -> tuple[PricePart, ...]:
    """The printed price first, which covers the default models; then all that was added."""
    base = unit.costs.get(unit.tree.catalogue.points, 0)
    covered: dict[tuple[str, ...], int] = {}
    parts: dict[tuple[str, Number], PricePart] = {}
    for node in unit.descendants():
        times, each = unit_price(node)
        if not each:
            continue
        included = min(node.number, node.entry.included - covered.get(node.path, 0))
        covered[node.path] = covered.get(node.path, 0) + included
        base += included * times * each
        if count := (node.number - included) * times:
            name = name_of(node)
            earlier = parts.get((name, each))
            count += earlier.count if earlier else 0
            upgrade = node.entry.type != MODEL and not node.entry.included
            parts[name, each] = PricePart(name, count, each, upgrade, node.path)
    first = [PricePart(name_of(unit), 1, base, False, ())] if base or not parts else []
    return (*first, *parts.values())


def unit_price(node: Node) -> tuple[int, Number]:
    """The price of one as a count and a rate, which keeps "+1 for each of 20 models" in sight."""
    points = node.tree.catalogue.points
    written = node.definition.costs.get(points, 0)
    steps: list[Step] = []
    price = number_after(effects_on(node, points), written, steps)
    if not written and len(steps) == 1 and steps[0].op is Op.INCREMENT:
        if not isinstance(rate := steps[0].value, str):
            return steps[0].times, rate
    return 1, node.costs.get(points, 0) if node.in_list else price
