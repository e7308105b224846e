"""The types, sub-types and rules of a unit, however its data writes them."""

from collections.abc import Iterable, Iterator, Sequence

from armybuilder.catalogue.effects import HIDDEN
from armybuilder.catalogue.event import (
    Sort,
    Subject,
    name_key,
    typed,
)
from armybuilder.catalogue.glossary import split_value
from armybuilder.catalogue.info import SUB_TYPE, TYPE, RuleRef, Use
from armybuilder.catalogue.queries import UPGRADE
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.values import text_after
from armybuilder.engine.views.info import (
    ProfileView,
    RuleView,
    profile_effects,
    shown_by,
    visible_info,
)
from armybuilder.engine.views.units import UnitView

_TYPE_COLUMNS = ("type", "unit type")
_RULE_COLUMNS = ("special rules", "traits")

Keyword = tuple[str, Sort]


def keywords_in(unit: UnitView, subject: Subject) -> Iterator[Keyword]:
    """This runs at every click, so a type is looked for without working out the whole unit."""
    nodes = (unit.node, *unit.node.descendants())
    if Sort.RULE in subject.sorts:
        weapons = (profile for weapon in unit.weapons for profile in weapon.profiles)
        yield from _keywords(unit.all_rules, weapons, nodes)
        return
    yield from _keywords((), (), nodes)
    for node in (each for each in nodes if each.entry.type != UPGRADE or each.record):
        for info, _ in visible_info(node, singled=True):
            if isinstance(info, RuleRef):
                if info.rule.kind in (TYPE, SUB_TYPE):
                    yield info.rule.name, Sort(info.rule.kind)
            elif info.type.use is Use.MODEL:
                for (column, heading), value in zip(info.type.columns, info.values, strict=True):
                    if heading.casefold() in _TYPE_COLUMNS:
                        yield from _types(text_after(profile_effects(node, info, column), value))


def _types(line: str) -> Iterator[Keyword]:
    """Of "Infantry (Unique, Command)"."""
    types, sub_types = split_value(line)
    yield from ((name, Sort.TYPE) for name in types.split(","))
    yield from ((name, Sort.SUB_TYPE) for name in sub_types.split(","))


def is_among(subject: Subject, keywords: Iterable[Keyword]) -> bool:
    return any(sort in subject.sorts and name_key(name) in subject.keys for name, sort in keywords)


def _keywords(
    rules: Iterable[RuleView], profiles: Iterable[ProfileView], nodes: Sequence[Node]
) -> Iterator[Keyword]:
    """Community data may give one as a rule, as a category, or only as a word in a profile."""
    for rule in rules:
        sort = Sort(rule.kind) if rule.kind in (TYPE, SUB_TYPE) else Sort.RULE
        yield from ((rule.name, sort), (split_value(rule.name)[0], sort))
    for use, stat in ((each.use, stat) for each in profiles for stat in each.stats):
        if stat.name.casefold() in _RULE_COLUMNS:
            for name in stat.value.split(","):
                yield from ((name, Sort.RULE), (split_value(name)[0], Sort.RULE))
        elif use is Use.MODEL and stat.name.casefold() in _TYPE_COLUMNS:
            yield from _types(stat.value)
    for node in nodes:
        known = node.faction.categories_by_id if node.faction else {}
        for name in (known[tag].name for tag in node.categories if tag in known):
            yield typed(name) or (name, Sort.CATEGORY)


def certain_keywords(parts: Sequence[Node]) -> list[Keyword]:
    """Of what is yet to be taken."""
    shown = [shown_by(part) for part in parts]
    profiles = [profile for each in shown for profile in each.profiles]
    rules = [rule for each in shown for rule in each.rules]
    rules += [rule for profile in profiles for rule in profile.rules]
    # A choice that is yet to be made may take these away.
    doubtful = {
        info.rule.id
        for part in parts
        for info in part.definition.info
        if isinstance(info, RuleRef) and HIDDEN in info.effects.on
    }
    return list(_keywords((r for r in rules if r.id not in doubtful), profiles, parts))
