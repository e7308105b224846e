"""An evaluated list in the terms of a roster file: its ids, its order and its snapshots."""

from collections.abc import Iterable
from typing import NamedTuple

from armybuilder.catalogue import effects
from armybuilder.catalogue.definitions import Definition, ForceEntry, Option
from armybuilder.catalogue.effects import Part
from armybuilder.catalogue.english import annotated
from armybuilder.catalogue.info import Profile, RuleRef
from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.engine.core.values import effects_on, text_after
from armybuilder.engine.views.info import profile_effects, visible_info
from armybuilder.sources.community.entries import name_order

SEPARATOR = "::"


class OptionIds(NamedTuple):
    entry_id: str
    group_id: str  # Empty outside groups.
    prefix: tuple[str, ...]  # The links passed on the way down, to hand on to its children.


class WrittenProfile(NamedTuple):
    id: str
    name: str
    type_id: str
    type_name: str
    characteristics: tuple[tuple[str, str, str], ...]  # Type id, name and value.
    page: str
    publication: str


class WrittenRule(NamedTuple):
    id: str
    name: str
    text: str
    page: str
    publication: str


class Snapshot(NamedTuple):
    page: str
    publication: str
    profiles: tuple[WrittenProfile, ...]
    rules: tuple[WrittenRule, ...]


def option_ids(prefix: tuple[str, ...], holder: Definition, option: Option) -> OptionIds:
    ids = ["", ""]
    for member in (*option.groups, option.entry):
        # A link's id is left out for what is written on the link itself.
        if member.origin.on_link and len(holder.ids) > 1:
            prefix = prefix[:-1]
        if len(member.ids) > 1:
            prefix = (*prefix, member.id)
        ids = [ids[1], SEPARATOR.join((*prefix, member.target_id or member.id))]
        holder = member
    return OptionIds(ids[1], ids[0], prefix)


def node_ids(node: Node) -> OptionIds:
    prefix = () if node.root is node else node_ids(node.holder).prefix
    return option_ids(prefix, node.holder.definition, Option(node.entry, node.groups))


def force_entry_id(entry: ForceEntry) -> str:
    return SEPARATOR.join((entry.id, entry.target_id)) if len(entry.ids) > 1 else entry.id


def display_order(siblings: Iterable[Node]) -> list[Node]:
    """Selections of one holder, or forces of one parent, as New Recruit shows them."""
    return sorted(siblings, key=_place)


def snapshot(node: Node) -> Snapshot:
    extra = node.faction.info if node.kind is Kind.FORCE and node.faction else ()
    shown = [item for item, _ in visible_info(node, extra=extra)]
    origin = node.definition.origin
    return Snapshot(
        text_after(effects_on(node, effects.PAGE), origin.page),
        origin.publication,
        tuple(_profile(item, node) for item in shown if isinstance(item, Profile)),
        tuple(_rule(item, node) for item in shown if isinstance(item, RuleRef)),
    )


def _place(node: Node) -> tuple[object, ...]:
    holder, name = node.holder, name_order(node.definition.name)
    if node.kind is Kind.FORCE:
        assert node.faction
        at_top = holder.kind is Kind.ROSTER
        written = [entry.id for entry in (node.faction if at_top else holder.force_entry).forces]
        position = written.index(node.key) if node.key in written else len(written)
        return (name, position) if at_top else (position,)
    offered = node.faction if node.root is node else holder.entry
    keys = list(offered.options) if offered else []
    position = keys.index(node.key) if node.key in keys else len(keys)
    if node.root is not node:
        return (position,)
    slots = ["", *holder.force_entry.slots]
    return slots.index(node.primary) if node.primary in slots else len(slots), name, position


def _profile(profile: Profile, node: Node) -> WrittenProfile:
    def after(field: str, written: str) -> str:
        return text_after(profile_effects(node, profile, field), written)

    columns = zip(profile.type.columns, profile.values, strict=True)
    return WrittenProfile(
        profile.id,
        annotated(after(effects.NAME, profile.name), after(effects.ANNOTATION, "")),
        profile.type.id,
        profile.type.name,
        tuple((column, heading, after(column, value)) for (column, heading), value in columns),
        after(effects.PAGE, profile.origin.page),
        profile.origin.publication,
    )


def _rule(ref: RuleRef, node: Node) -> WrittenRule:
    def after(field: str, written: str) -> str:
        return text_after(effects_on(node, field, ref.effects, Part.RULES), written)

    origin = ref.origin
    return WrittenRule(
        ref.rule.id,
        annotated(after(effects.NAME, origin.name.strip()), after(effects.ANNOTATION, "")),
        after(effects.TEXT, origin.text),
        after(effects.PAGE, origin.page),
        origin.publication,
    )
