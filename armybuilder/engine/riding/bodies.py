"""A unit's models as the rules of riding and joining see them, however its data writes them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from armybuilder.catalogue.event import name_key, typed
from armybuilder.catalogue.glossary import split_value
from armybuilder.catalogue.info import TYPE
from armybuilder.catalogue.transports import transport_rules
from armybuilder.engine.views.gear import GearView
from armybuilder.engine.views.info import RuleView
from armybuilder.engine.views.units import ModelView, UnitView


class Body(Struct, frozen=True):
    """So many models alike."""

    name: str
    count: int
    types: tuple[str, ...]  # Empty if the data does not say, and then nothing is held against it.
    keys: frozenset[str]  # Of its names, types, sub-types and rules.
    bulk: int | None  # None without Bulky; 1 if the data leaves out the value.
    capacity: int

    def first_of(self, names: Iterable[str]) -> str:
        """The first that it has; empty if it has none."""
        return next((name for name in names if _key(name) in self.keys), "")

    @property
    def leads(self) -> bool:
        return bool(self.first_of(transport_rules().leaders))

    @property
    def carries(self) -> bool:
        return bool(self.capacity or self.first_of([transport_rules().transport]))


def first_of(bodies: Sequence[Body], names: Iterable[str]) -> str:
    """The first that any of them has."""
    return next((name for name in names if any(body.first_of([name]) for body in bodies)), "")


def bodies_of(unit: UnitView) -> tuple[Body, ...]:
    """None in a game that these rules are not for."""
    if unit.node.tree.catalogue.info.id not in transport_rules().games:
        return ()
    shared = [*unit.rules, *_rules_of(unit.gear)]
    return tuple(_body(model, shared) for model in unit.models)


def _body(model: ModelView, shared: Sequence[RuleView]) -> Body:
    table, stats = transport_rules(), model.stats
    rules = [*model.rules, *_rules_of(model.gear), *shared]
    line = next((stats[column] for column in table.type_columns if column in stats), "")
    in_line, sub_types = split_value(line)
    types = [name.strip() for name in in_line.split(",") if name.strip()]
    types = types or [rule.name for rule in model.rules if rule.kind == TYPE]
    valued = [split_value(rule.name) for rule in rules]
    names = [model.name, model.base_name, *types, *sub_types.split(","), *(n for n, _ in valued)]
    bulks = [_number(value) for name, value in valued if _key(name) == _key(table.bulky)]
    return Body(
        model.name,
        model.count,
        tuple(types),
        frozenset(map(_key, names)),
        max(1, *bulks) if bulks else None,
        max(_number(stats.get(column, "")) for column in table.capacity_columns),
    )


def _rules_of(gear: Iterable[GearView]) -> Iterator[RuleView]:
    for item in gear:
        yield from item.rules
        yield from _rules_of(item.gear)


def _number(text: str) -> int:
    return int(text) if text.strip().isdecimal() else 0


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return name_key(found[0] if (found := typed(name)) else name)
