"""The rules and profiles that a node shows, after effects."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from armybuilder.catalogue import effects
from armybuilder.catalogue.effects import Op, Part
from armybuilder.catalogue.english import annotated
from armybuilder.catalogue.glossary import first_value
from armybuilder.catalogue.info import SUB_TYPE, TYPE, Info, InfoGroup, Profile, RuleRef, Use
from armybuilder.catalogue.markup import is_excerpt, prose_markdown
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.reach import Owned
from armybuilder.engine.core.values import (
    Step,
    active,
    effects_on,
    flag_after,
    text_after,
    wording_of,
)


@dataclass(frozen=True, slots=True)
class RuleView:
    """`summary` and `text` are Markdown, with the value filled in."""

    id: str  # In the catalogue's glossary.
    name: str  # "Bulky (3)", "Heavy"
    title: str  # "Bulky (3)", "Heavy sub-type"
    kind: str
    value: str
    summary: str
    text: str
    source: str
    granted_by: str = field(default="", compare=False)
    written_as: str = ""  # The rule's own name, without a value, unless `name` makes it another.

    @property
    def lead(self) -> str:
        """The summary, for above the whole text; empty if it would only repeat how that starts."""
        return "" if is_excerpt(self.summary, self.text) else self.summary


class Stat(Struct, frozen=True):
    name: str
    value: str
    base: str
    steps: tuple[Step, ...] = ()

    @property
    def changed(self) -> bool:
        return self.value != self.base

    @property
    def explanation(self) -> str:
        """ "BS 4: 3, +1 Legacy of the Great Crusade" """
        return f"{self.name} {self.value}: " + ", ".join([self.base, *map(str, self.steps)])


class ProfileView(Struct, frozen=True):
    name: str
    type_name: str
    use: Use
    stats: tuple[Stat, ...]
    rules: tuple[RuleView, ...]  # Those that its columns name.
    source: str = ""

    @property
    def by_heading(self) -> dict[str, str]:
        return {stat.name: stat.value for stat in self.stats}


class Shown(Struct, frozen=True):
    profiles: tuple[ProfileView, ...]
    rules: tuple[RuleView, ...]


def rule_view(
    ref: RuleRef, granted_by: str = "", name: str = "", text: str = "", node: Node | None = None
) -> RuleView:
    rule = ref.rule
    better = node.faction.summary_for if node and node.faction else None
    summary = (better and better(rule)) or rule.summary
    name = name or ref.name
    value = ref.value or "X"
    return RuleView(
        rule.id,
        name,
        name if rule.title == rule.name else f"{name} {rule.kind}",
        rule.kind,
        ref.value,
        summary.replace("{X}", value),
        (text or rule.text).replace("{X}", value),
        rule.source,
        granted_by,
        rule.bare_name if ref.value or _adds_to(rule.bare_name, name) else "",
    )


def profile_view(profile: Profile, node: Node | None = None, singled: bool = False) -> ProfileView:
    """As written, or as it stands on `node`."""

    def after(field: str, written: str, steps: list[Step] | None = None) -> str:
        owned = profile_effects(node, profile, field, singled) if node else ()
        return text_after(owned, written, steps)

    stats = []
    for (column, heading), base in zip(profile.type.columns, profile.values, strict=True):
        steps: list[Step] = []
        stats.append(Stat(heading, after(column, base, steps), base, tuple(steps)))
    return ProfileView(
        annotated(after(effects.NAME, profile.name), after(effects.ANNOTATION, "")),
        profile.type.name,
        profile.type.use,
        tuple(stats),
        tuple(rule_view(ref, node=node) for ref in profile.rules),
        profile.source,
    )


def shown_by(node: Node, singled: bool = False, extra: Iterable[Info] = ()) -> Shown:
    profiles: list[ProfileView] = []
    rules: list[RuleView] = []
    known = node.faction.categories_by_id if node.faction else {}
    # Community data hangs the rules of a type or keyword on its category.
    inherited = [info for tag in node.categories if tag in known for info in known[tag].info]
    for item, granted_by in visible_info(node, singled, (*inherited, *extra)):
        if isinstance(item, RuleRef):
            name, text = (
                text_after(effects_on(node, field, item.effects, Part.RULES), written)
                for field, written in ((effects.NAME, item.name), (effects.TEXT, item.rule.text))
            )
            rules.append(rule_view(_with_value_in(name, item), granted_by, name, text, node))
        elif item.reads_as:
            view = profile_view(item, node, singled)
            changed = any(stat.changed for stat in view.stats)
            text = prose_markdown((stat.name, stat.value) for stat in view.stats) if changed else ""
            name = wording_of(node).shown(view.name)
            rules.append(rule_view(RuleRef(item.reads_as), granted_by, name, text, node))
        else:
            profiles.append(profile_view(item, node, singled))
    return Shown(tuple(dict.fromkeys(profiles)), tuple(dict.fromkeys(rules)))


def visible_info(
    node: Node, singled: bool = False, extra: Iterable[Info] = ()
) -> Iterator[tuple[RuleRef | Profile, str]]:
    """Each rule and profile that is not hidden, with the name of whatever granted it."""
    held: list[tuple[Info, str]] = [(info, "") for info in (*node.definition.info, *extra)]
    for effect in active(effects_on(node, effects.INFO, singled=singled)):
        item = effect.item
        if effect.op is Op.REMOVE and isinstance(item, RuleRef):
            held = [pair for pair in held if getattr(pair[0], "rule", None) is not item.rule]
        elif isinstance(item, RuleRef | Profile):
            held.append((item, effect.source))
    return ((item, granted_by) for info, granted_by in held for item in _visible(info, node))


def _with_value_in(name: str, ref: RuleRef) -> RuleRef:
    """Community data gives Bulky (X) its value by renaming it."""
    if name == ref.name or ref.rule.name == ref.rule.bare_name:
        return ref
    rest = name[len(ref.rule.bare_name) :].strip() if _adds_to(ref.rule.bare_name, name) else ""
    # "Heavy RS (Frag)" has its value before the brackets.
    before = rest.partition("(")[0].strip(" -:")
    alone = name if name[:1].isdigit() else ""
    return RuleRef(ref.rule, before or first_value(name)[1] or alone)


def _adds_to(bare: str, name: str) -> bool:
    return name.casefold().startswith(bare.casefold()) and not name[len(bare) :][:1].isalpha()


def type_line(rules: Iterable[RuleView]) -> str:
    """ "Infantry (Heavy, Sergeant)" """
    rules = tuple(rules)
    types = ", ".join(rule.name for rule in rules if rule.kind == TYPE)
    sub_types = ", ".join(rule.name for rule in rules if rule.kind == SUB_TYPE)
    return f"{types} ({sub_types})".strip() if sub_types else types


def profile_effects(node: Node, profile: Profile, field: str, singled: bool = False) -> list[Owned]:
    return [
        (effect, owner)
        for effect, owner in effects_on(node, field, profile.effects, Part.PROFILES, singled)
        if not effect.reach or effect.reach.profile_type in ("", profile.type.name)
    ]


def _visible(info: Info, node: Node) -> Iterator[RuleRef | Profile]:
    if isinstance(info, Profile):
        hiders = profile_effects(node, info, effects.HIDDEN)
    else:
        hiders = list(effects_on(node, effects.HIDDEN, info.effects, Part.RULES))
    if flag_after(hiders, info.hidden):
        return
    if not isinstance(info, InfoGroup):
        yield info
    if not isinstance(info, Profile):
        for member in info.members if isinstance(info, InfoGroup) else info.rule.brings:
            yield from _visible(member, node)
