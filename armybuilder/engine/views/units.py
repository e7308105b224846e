"""A unit as it will be played: final models, gear, weapons and rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from armybuilder.catalogue.effects import Part
from armybuilder.catalogue.info import Use
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.reach import chosen_stack, eligible_stacks, sent_to
from armybuilder.engine.core.values import name_of, role_of
from armybuilder.engine.views.departures import Departures, departures_of
from armybuilder.engine.views.gear import (
    GearView,
    gear_of,
    gear_view,
    holds_models,
    is_model,
    is_prime,
    items_of,
)
from armybuilder.engine.views.info import ProfileView, RuleView, shown_by, type_line
from armybuilder.engine.views.prices import PricePart, price_parts
from armybuilder.engine.views.weapons import (
    WeaponView,
    built_in,
    is_issued_to_all,
    issued_from,
    merged,
)


@dataclass(frozen=True, slots=True)
class ModelView:
    """Models of one kind with one loadout."""

    name: str
    base_name: str  # Before any variant renames it.
    count: int
    type_line: str
    profiles: tuple[ProfileView, ...]
    rules: tuple[RuleView, ...]  # Types and traits too; see each one's kind.
    gear: tuple[GearView, ...]
    weapons: tuple[WeaponView, ...]  # Of each one, with those that the unit gives every model.
    remarks: tuple[str, ...]
    singled: bool  # The one model that a one-model effect falls on.
    id: int | None = field(compare=False)
    path: tuple[str, ...] = field(compare=False)

    @property
    def stats(self) -> dict[str, str]:
        own = (profile for profile in self.profiles if profile.use is Use.MODEL)
        return next((profile.by_heading for profile in own), {})


class UnitView:
    """A root selection. Everything below its name and points is worked out on first use."""

    def __init__(self, node: Node) -> None:
        self.node = node
        record, catalogue = node.selection, node.tree.catalogue
        self.selection = record
        self.id = record.id
        self.key = node.key
        self.force_id = node.holder.id
        self.name = name_of(node)
        self.aliases = node.definition.aliases
        self.custom_name = record.custom_name
        self.note = record.note
        self.role = role_of(node).name
        self.points = node.tree.cost(node, catalogue.points)
        self.unknown = node.unknown
        self.faction = node.faction.name if node.faction else ""
        self.hides_options = bool(node.faction and node.faction.hides_options)
        self.source = node.definition.source
        self.remarks = node.definition.remarks
        self.open_points = node.definition.open_points

    @cached_property
    def parts(self) -> tuple[PricePart, ...]:
        return price_parts(self.node)

    @cached_property
    def prime(self) -> str:
        """Its Prime Advantage, with any choice that it asks for; empty if it has none."""
        for node in self.node.descendants():
            if is_prime(node):
                detail = ", ".join(name_of(child) for child in node.children if child.record)
                return f"{name_of(node)} ({detail})" if detail else name_of(node)
        return ""

    @cached_property
    def departures(self) -> Departures:
        return departures_of(self.node)

    @property
    def option_keys(self) -> tuple[str, ...]:
        """In the datasheet's order."""
        return tuple(self.node.entry.options)

    @property
    def decided(self) -> tuple[str, ...]:
        """The names of all that it holds, but for what had to be taken."""
        held = self.node.descendants()
        chosen = (each for each in held if not any(m.value > 0 for m in each.entry.minimums))
        return tuple(dict.fromkeys(map(name_of, chosen)))

    @property
    def takes_the_field(self) -> bool:
        """Community data lists a Rite of War or a battle size among its units."""
        return bool(self.unknown or self.points or self.model_count or _has_profiles(self))

    @cached_property
    def model_count(self) -> int:
        return sum(node.number for node in self._model_nodes)

    @cached_property
    def models(self) -> tuple[ModelView, ...]:
        issued = [(item, gear_view(item, item.amount)) for item in self._issued]
        return tuple(view for node in self._model_nodes for view in _model_views(node, issued))

    @cached_property
    def profiles(self) -> tuple[ProfileView, ...]:
        """Those of the unit rather than of a model; community data has some."""
        return tuple(p for node in self._holders for p in shown_by(node).profiles)

    @cached_property
    def rules(self) -> tuple[RuleView, ...]:
        """Those of the unit rather than of a model."""
        return tuple(dict.fromkeys(r for node in self._holders for r in shown_by(node).rules))

    @cached_property
    def gear(self) -> tuple[GearView, ...]:
        """Whole-unit options, the Prime Advantage among them."""
        return tuple(gear for node in self._holders for gear in gear_of(node, node.number))

    @cached_property
    def loose_weapons(self) -> tuple[WeaponView, ...]:
        """Those that the data gives to the unit or to a crew, and not to a model."""
        issued = {item.key for item in self._issued}
        held = (weapon for gear in self.gear if gear.key not in issued for weapon in gear.weapons)
        return merged([*built_in(self.profiles), *held])

    @cached_property
    def weapons(self) -> tuple[WeaponView, ...]:
        """All of them, each with its number in the whole unit."""
        carried = (each for model in self.models for each in merged(model.weapons, model.count))
        return merged([*self.loose_weapons, *carried])

    @cached_property
    def all_rules(self) -> tuple[RuleView, ...]:
        """Every rule of the unit, its models, their gear and their weapons, each once."""
        holders: list[UnitView | ModelView] = [self, *self.models]
        return tuple(dict.fromkeys(rule for holder in holders for rule in rules_within(holder)))

    @cached_property
    def favourites(self) -> tuple[int, ...]:
        """The ids of the model stacks that a one-model effect could fall on."""
        return tuple(
            dict.fromkeys(
                stack.selection.id
                for owner in self.node.descendants()
                for effect in owner.definition.effects.reaching
                if effect.reach and effect.reach.one
                for stack in eligible_stacks(effect.reach, owner)
            )
        )

    @cached_property
    def _model_nodes(self) -> list[Node]:
        return [node for node in (self.node, *self.node.descendants()) if is_model(node)]

    @cached_property
    def _issued(self) -> list[Node]:
        """The armed items of the unit's own that each model has one of."""
        armed = {gear.key for gear in self.gear if gear.weapons} if self._model_nodes else ()
        items = (item for item in items_of(self.node) if item.key in armed)
        return [item for item in items if self.model_count == 1 or is_issued_to_all(item)]

    @cached_property
    def _holders(self) -> list[Node]:
        """The unit, and crews within it."""
        inner = [node for node in self.node.descendants() if holds_models(node)]
        return [node for node in (self.node, *inner) if not is_model(node)]


def rules_within(holder: "UnitView | ModelView | GearView") -> Iterator[RuleView]:
    yield from holder.rules
    for profile in holder.profiles:
        yield from profile.rules
    for gear in holder.gear:
        yield from rules_within(gear)


def _model_views(node: Node, issued: list[tuple[Node, GearView]]) -> Iterator[ModelView]:
    sent = (
        pair
        for field_id in node.tree.broadcast_fields
        for part in (Part.NODE, Part.PROFILES)
        for pair in sent_to(node, field_id, part)
    )
    has_one = any(
        effect.reach and effect.reach.one and chosen_stack(effect.reach, owner) is node
        for effect, owner in sent
    )
    for singled, count in ((True, int(has_one)), (False, node.number - has_one)):
        if count:
            shown, gear = shown_by(node, singled), gear_of(node, singled=singled)
            held = [*built_in(shown.profiles), *(each for item in gear for each in item.weapons)]
            for item, view in issued:
                held += issued_from(item, view.weapons, held)
            yield ModelView(
                name_of(node, singled),
                node.definition.name,
                count,
                type_line(shown.rules),
                shown.profiles,
                shown.rules,
                gear,
                merged(held),
                node.definition.remarks,
                singled,
                node.id,
                node.path,
            )


def _has_profiles(holder: UnitView | GearView) -> bool:
    return bool(holder.profiles) or any(map(_has_profiles, holder.gear))
