"""Rules, profiles and the links to them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Protocol

from armybuilder.catalogue.effects import NO_EFFECTS, Effects
from armybuilder.catalogue.glossary import split_value
from armybuilder.catalogue.info import (
    TRAIT,
    VALUE_MARK,
    Info,
    InfoGroup,
    Profile,
    ProfileType,
    Rule,
    RuleRef,
    Use,
)
from armybuilder.catalogue.markup import plain_markdown, prose_markdown, summary_of, without_blurb
from armybuilder.catalogue.origin import Origin
from armybuilder.files import limits
from armybuilder.sources.community import kinds
from armybuilder.sources.community.documents import (
    INFO_GROUP,
    PROFILE,
    PROFILE_TYPE,
    RULE,
    Document,
)
from armybuilder.sources.community.elements import Element
from armybuilder.sources.community.library import Library
from armybuilder.sources.community.modifiers import Modifiers

_WRAPPERS = {"profiles": PROFILE, "rules": RULE, "infoGroups": INFO_GROUP, "infoLinks": ""}
_LISTED_NAME = re.compile(r"(?:[^,(]|\([^()]*\))+")
_MOST_SHOWN = 2_000


class Lookup(Protocol):
    """What it needs of the faction's Reader."""

    library: Library
    modifiers: Modifiers

    @property
    def documents(self) -> tuple[Document, ...]: ...
    def find(
        self, kinds: Sequence[str], wanted: str, asker: Element
    ) -> tuple[str, Element] | None: ...
    def target(self, kinds: Sequence[str], link: Element) -> tuple[str, Element] | None: ...
    def origin(self, sides: Sequence[Element]) -> Origin: ...
    def source(self, origin: Origin) -> str: ...
    def shown(self, name: str) -> str: ...
    def warn_of_cycle(self, link: Element) -> None: ...


def _summary(text: str, blurb: str) -> str:
    """A blurb gives no figures, so the rule itself is better wherever it is short."""
    opening = summary_of(text)
    return blurb if blurb and opening.endswith("…") else opening


class InfoReader:
    def __init__(self, reader: Lookup) -> None:
        self._reader = reader
        self._types: dict[tuple[object, ...], ProfileType] = {}
        self._rules: dict[tuple[str, str], Rule] = {}
        self._adding: set[Element] = set()
        self._room = 0

    def within(self, *owners: Element) -> list[Info]:
        self._room = _MOST_SHOWN
        return [info for owner in owners for info in self._within(owner, ())]

    def find(self, asker: Element, wanted: str) -> RuleRef | Profile | None:
        found = self._reader.find((RULE, PROFILE), wanted, asker)
        if found is None:
            self._reader.library.dangling(asker, wanted)
        # A rule could be written to add itself.
        elif found[1] not in self._adding and len(self._adding) < limits.MAX_LINK_DEPTH // 8:
            self._adding.add(found[1])
            item = self._item(found[0], found[1:])
            self._adding.remove(found[1])
            return item
        return None

    def rule(self, element: Element) -> Rule:
        written = element.text("name").strip()
        if (rule := self._rules.get((element.id, written))) is None:
            name, kind = kinds.rule_name_and_kind(written)
            text, blurb = without_blurb(plain_markdown(element.text("description")))
            rule = self._rules[element.id, written] = Rule(
                element.id,
                name,
                text,
                _summary(text, blurb),
                kind,
                self._reader.source(self._reader.origin([element])),
                tuple(element.texts("alias")),
                not element.flag("noindex"),
            )
        return rule

    def profile(self, sides: Sequence[Element], effects: Effects = NO_EFFECTS) -> Profile:
        element = sides[0]
        profile_type, values = self._columns(element)
        origin = self._reader.origin(sides)
        armed = profile_type.use is Use.WEAPON
        return Profile(
            element.id,
            origin.name.strip(),
            profile_type,
            values,
            tuple(self._named_rules(profile_type, values)) if armed else (),
            self._reader.source(origin),
            any(side.flag("hidden") for side in sides),
            effects,
            origin,
            self._as_rule(element, profile_type, values),
        )

    def prose(self, element: Element) -> Rule | None:
        """The rule that a profile reads as, if its columns are prose."""
        return self._as_rule(element, *self._columns(element))

    def _within(self, owner: Element, trail: tuple[Element, ...]) -> Iterator[Info]:
        for wrapper, kind in _WRAPPERS.items():
            for element in owner.parts(wrapper):
                sides: tuple[Element, ...] = (element,)
                found = kind
                if not kind:
                    linked = self._reader.target((RULE, PROFILE, INFO_GROUP), element)
                    if linked is None:
                        continue
                    found, sides = linked[0], (linked[1], element)
                self._room -= 1
                if found != INFO_GROUP:
                    yield self._item(found, sides)
                elif sides[0] in trail or len(trail) > limits.MAX_LINK_DEPTH or self._room < 0:
                    self._reader.warn_of_cycle(element)
                else:
                    inner = (*trail, sides[0])
                    members = tuple(info for side in sides for info in self._within(side, inner))
                    hidden = any(side.flag("hidden") for side in sides)
                    yield InfoGroup(members, hidden, self._effects(sides))

    def _item(self, kind: str, sides: Sequence[Element]) -> RuleRef | Profile:
        if kind == PROFILE:
            return self.profile(sides, self._effects(sides))
        origin: Origin = self._reader.origin(sides)
        return RuleRef(
            self.rule(sides[0]),
            hidden=any(side.flag("hidden") for side in sides),
            effects=self._effects(sides),
            origin=origin._replace(text=sides[0].text("description")),
        )

    def _effects(self, sides: Sequence[Element]) -> Effects:
        unsupported: list[str] = []
        found = [each for side in sides for each in self._reader.modifiers.read(side, unsupported)]
        for construct in unsupported:
            self._reader.library.warn(
                f"{sides[0].document.file} uses {construct}, which cannot be run, so some "
                "profiles or rules are shown as written."
            )
        return Effects(found) if found else NO_EFFECTS

    def _columns(self, element: Element) -> tuple[ProfileType, tuple[str, ...]]:
        """The profile's own columns, in the order of its type where that is known."""
        type_id = element.text("typeId") or element.text("profileTypeId")
        name = element.text("typeName") or element.text("profileTypeName")
        cells = [
            (cell.text("typeId") or cell.text("characteristicTypeId"), cell.text("name"), cell.body)
            for cell in element.parts("characteristics")
        ]
        key = (type_id, name, *(cell[:2] for cell in cells))
        if (profile_type := self._types.get(key)) is None:
            written = [(column or heading, heading.strip()) for column, heading, _ in cells]
            profile_type = self._types[key] = self._type(element, type_id, name, written)
        values = {column or heading: body for column, heading, body in cells}
        return profile_type, tuple(values[column] for column, _ in profile_type.columns)

    def _type(
        self, element: Element, type_id: str, name: str, written: list[tuple[str, str]]
    ) -> ProfileType:
        headings = dict(written)
        declared: dict[str, str] = {}
        if found := self._reader.find((PROFILE_TYPE,), type_id, element):
            name = name or found[1].text("name")
            declared = {c.id: c.text("name").strip() for c in found[1].parts("characteristicTypes")}
        order = [column for column in {**declared, **headings} if column in headings]
        columns = tuple((column, headings[column] or declared.get(column, "")) for column in order)
        use = kinds.use_of(name, [heading for _, heading in columns])
        return ProfileType(type_id, name.strip(), use, columns)

    def _as_rule(
        self, element: Element, profile_type: ProfileType, values: tuple[str, ...]
    ) -> Rule | None:
        headings = [heading for _, heading in profile_type.columns]
        if not kinds.is_prose(profile_type.use, headings):
            return None
        name = element.text("name").strip()
        if (rule := self._rules.get((element.id, name))) is None:
            columns = list(zip(headings, values, strict=True))
            text = prose_markdown(columns)
            rule = self._rules[element.id, name] = Rule(
                element.id,
                self._reader.shown(name),
                text,
                summary_of(text, columns),
                kinds.prose_kind(profile_type.name),
                self._reader.source(self._reader.origin([element])),
                tuple(element.texts("alias")),
                bool(text) and not element.flag("noindex"),
            )
        return rule

    def _named_rules(self, profile_type: ProfileType, values: Sequence[str]) -> Iterator[RuleRef]:
        for (_, heading), listed in zip(profile_type.columns, values, strict=True):
            for name in _LISTED_NAME.findall(listed) if kinds.names_rules(heading) else ():
                bare, value = split_value(name)
                found = [
                    RuleRef(rule, value if rule.name != rule.bare_name else "")
                    for wanted in (name.strip(), bare + VALUE_MARK if value else "", bare)
                    for kind, element in self._by_name.get(wanted.casefold(), ())
                    if (rule := self.rule(element) if kind == RULE else self.prose(element))
                ]
                wants_trait = kinds.prose_kind(heading) == TRAIT
                if found:
                    yield max(found, key=lambda ref: (ref.rule.kind == TRAIT) == wants_trait)

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[str, Element]]]:
        found: dict[str, list[tuple[str, Element]]] = {}
        for document in self._reader.documents:
            for kind, wrapper in ((RULE, "sharedRules"), (PROFILE, "sharedProfiles")):
                for element in document.root.parts(wrapper):
                    if name := element.text("name").strip().casefold():
                        found.setdefault(name, []).append((kind, element))
        return found
