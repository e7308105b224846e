"""The rules and profiles of a node as the data words them, which is how roster files keep them."""

from typing import NamedTuple

from armybuilder.catalogue import effects
from armybuilder.catalogue.effects import Part
from armybuilder.catalogue.english import annotated
from armybuilder.catalogue.info import Profile, RuleRef
from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.engine.core.values import effects_on, text_after
from armybuilder.engine.views.info import profile_effects, visible_info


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
