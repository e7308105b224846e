"""Modifiers, as effects."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from armybuilder.catalogue import effects
from armybuilder.catalogue.effects import Effect, Op, Part, Reach, Value
from armybuilder.catalogue.info import Profile, RuleRef
from armybuilder.catalogue.numbers import parse_number, plain_number
from armybuilder.catalogue.queries import (
    ALWAYS,
    ANY,
    NEVER,
    AllOf,
    Compare,
    Gate,
    Relation,
    Repeat,
    Scope,
)
from armybuilder.catalogue.wording import AS_WRITTEN, Wording
from armybuilder.sources.community.conditions import Conditions, Unsupported, every
from armybuilder.sources.community.elements import Element
from armybuilder.sources.community.library import Library

_CLAMPS = {Op.AT_LEAST: "floor", Op.AT_MOST: "ceil"}
_OPS = {_CLAMPS.get(op, op.name.lower().replace("_", "-")): op for op in Op}
_OPS["exponent"] = Op.MULTIPLY
_TEXT_OPS = (Op.ADD, Op.REMOVE, Op.SET_PRIMARY, Op.UNSET_PRIMARY, Op.APPEND, Op.PREPEND, Op.REPLACE)
_PARTS = {"profiles": Part.PROFILES, "rules": Part.RULES, "associations": Part.ASSOCIATIONS}
_SPREADS = ("self", "entries", "forces", "recursive", "group")
FIELDS = frozenset(
    (
        *(effects.NAME, effects.ANNOTATION, effects.HIDDEN, effects.PAGE, effects.TEXT),
        *(effects.CATEGORY, effects.DEFAULT_AMOUNT, effects.DEFAULT_CHOICE, effects.INFO),
        *effects.MESSAGES,
        *("min", "max"),  # Of an association.
        *("book", "publicationId", "readme", "tracked"),  # These change nothing that we show.
    )
)
_UNEXPLAINED = (effects.HIDDEN, effects.NAME, effects.CATEGORY)


@dataclass(frozen=True, slots=True)
class Modifiers:
    conditions: Conditions
    library: Library
    find_info: Callable[[Element, str], RuleRef | Profile | None]
    wording: Wording = AS_WRITTEN

    def read(self, owner: Element, unsupported: list[str]) -> list[Effect]:
        """In written order. What cannot be run is left out, and named in `unsupported`."""
        if "modifiers" not in owner and "modifierGroups" not in owner:
            return []
        return list(self._within(owner, ALWAYS, (), unsupported))

    def _within(
        self,
        element: Element,
        outer_gate: Gate,
        outer_repeats: tuple[tuple[Repeat, ...], ...],
        unsupported: list[str],
    ) -> Iterator[Effect]:
        for wrapper in ("modifiers", "modifierGroups"):
            for part in element.parts(wrapper):
                try:
                    gate = every((outer_gate, self.conditions.gate(part)))
                    if gate is NEVER:
                        continue
                    repeats = outer_repeats + self.conditions.repeats(part)
                    if wrapper == "modifiers":
                        yield self._effect(part, gate, repeats)
                    else:
                        yield from self._within(part, gate, repeats, unsupported)
                except Unsupported as construct:
                    unsupported.append(str(construct))

    def _effect(
        self, element: Element, gate: Gate, repeats: tuple[tuple[Repeat, ...], ...]
    ) -> Effect:
        field, kind = element.text("field"), element.text("type")
        if (op := _OPS.get(kind)) is None:
            raise Unsupported(f'the modifier "{kind}"')
        if field not in FIELDS and not self.library.may_be_id(field):
            raise Unsupported(f'the field "{field}"')
        written = element.text("value")
        return Effect(
            field,
            op,
            _value(written, op, field),
            gate,
            repeats,
            "" if field in _UNEXPLAINED else self._cause(gate, repeats),
            reach=self._reach(element),
            item=self.find_info(element, written) if field == effects.INFO else None,
            join=element.text("join", " "),
            find=element.text("arg"),
            position=int(element.number("position")),
            skip_if_present=element.text("skipIfPresent"),
        )

    def _reach(self, element: Element) -> Reach | None:
        written, affects = element.text("scope") or Scope.SELF, element.text("affects")
        if written == Scope.SELF and affects in ("", "self"):
            return None
        scope, with_self = self.conditions.scope(written)
        words = affects.split(".") if affects else []
        cut = next((at for at, word in enumerate(words) if word in _PARTS), len(words))
        spread, shown = words[:cut], words[cut:]
        filters = [word for word in spread if word not in _SPREADS]
        if len(filters) > 1:
            raise Unsupported(f'affects "{affects}"')
        return Reach(
            scope,
            with_self,
            itself="self" in spread or not ("entries" in spread or "forces" in spread),
            entries="entries" in spread,
            forces="forces" in spread,
            recursive="recursive" in spread,
            tag=filters[0] if filters else ANY,
            part=_PARTS[shown[0]] if shown else Part.NODE,
            profile_type=".".join(shown[1:]).strip(),
            joined="group" in spread,
        )

    def _cause(self, gate: Gate, repeats: tuple[tuple[Repeat, ...], ...]) -> str:
        """The data does not say where a change comes from, but its condition usually does."""
        queries = [found.query for found in _presences(gate)]
        queries += [repeat.query for level in repeats for repeat in level]
        queries.sort(key=lambda query: query.scope != Scope.ROSTER)
        names = (self.wording.shown(self.library.name_of(query.tag)) for query in queries)
        return next(filter(None, names), "")


def _presences(gate: Gate) -> Iterator[Compare]:
    """What must be present. One of several alternatives cannot be named as the cause."""
    if isinstance(gate, AllOf):
        for member in gate.gates:
            yield from _presences(member)
    elif isinstance(gate, Compare) and gate.relation in (Relation.AT_LEAST, Relation.MORE):
        yield gate


def _value(written: str, op: Op, field: str) -> Value:
    if field == effects.HIDDEN:
        return written.lower() in ("true", "1")
    if op in _TEXT_OPS or (number := parse_number(written)) is None:
        return written
    # A value that is set may be text, whose spelling must survive: "+1" or "1.0".
    return written if op is Op.SET and plain_number(number) != written else number
