"""A unit's tables and lines, for pages and for cards."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from armybuilder.catalogue.info import TYPE
from armybuilder.engine import ProfileView, RuleView, UnitView
from armybuilder.outputs.pdf.parts.headings import Fact
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.parts.profile_table import (
    MODELS,
    WEAPONS,
    ProfileRow,
    profile_table,
    wordy_columns,
)
from armybuilder.outputs.pdf.typeset.marks import Anchor
from armybuilder.outputs.pdf.typeset.strips import Strip, spaced
from armybuilder.outputs.pdf.typeset.text import NO_BREAK, Span, joined
from armybuilder.present.changes import changes_by_source
from armybuilder.present.gear import all_profiles, is_blank
from armybuilder.present.rules import RuleBook
from armybuilder.present.units import Armed, Held, ModelLine, PlayedUnit

# Commas that are not inside brackets, as those of "Hatred (Infantry, Cavalry)" are.
_SEPARATOR = re.compile(r",\s+(?![^()]*\))")

_Rows = Iterable[tuple[ProfileView, ProfileRow]]
_Figures = tuple[str, ...]


class _Stocked(NamedTuple):
    profile: ProfileView
    key: str
    owners: dict[str, None]


def _figures(profile: ProfileView) -> _Figures:
    return (profile.type_name, profile.name, *(stat.value for stat in profile.stats))


def times(count: int) -> str:
    return f"{count:,}×{NO_BREAK}"


class UnitParts:
    """Knows all the units of a printout, so that their columns and links agree."""

    def __init__(self, look: Look, book: RuleBook, units: Sequence[UnitView]) -> None:
        self.look, self.book = look, book
        self._wordy = wordy_columns(profile for unit in units for profile in all_profiles(unit))
        # Community data may define one weapon many times over: its name and figures identify it.
        self._armoury: dict[_Figures, _Stocked] = {}
        for unit in units:
            for profile in (profile for weapon in unit.weapons for profile in weapon.profiles):
                fresh = _Stocked(profile, f"weapon-{len(self._armoury)}", {})
                self._armoury.setdefault(_figures(profile), fresh).owners[unit.name] = None
        types = Counter(stocked.profile.type_name for stocked in self._armoury.values())
        self._types = [name for name, _ in types.most_common()]

    def model_tables(self, unit: PlayedUnit, width: float, inset: float = 0) -> list[Strip]:
        typed = any(line.types for line in unit.models)
        rows = ((line.profile, self._model_row(line, typed)) for line in unit.models)
        return self._tables(rows, width, inset, models=True)

    def carried_weapons(self, unit: PlayedUnit, width: float) -> list[Strip]:
        """One unit's weapons, with how many it has of each."""
        rows = []
        for armed in unit.weapons:
            weapon = armed.weapon
            for profile in weapon.profiles:
                name = [self.look.strong(times(weapon.count) + profile.name)]
                if weapon.name.casefold() not in profile.name.casefold():
                    name.append(self.look.quiet(f" ({weapon.name})"))
                rows.append((profile, self._row([*name, *self._whose(armed)], profile)))
        rows.sort(key=lambda pair: self._types.index(pair[0].type_name))
        return self._tables(rows, width, 0)

    def armoury(self, width: float, inset: float) -> list[Strip]:
        """Every weapon of the army, once."""
        namesakes = Counter(figures[:2] for figures in self._armoury)
        rows = []
        for figures, (profile, key, owners) in self._armoury.items():
            whose = self.bracketed(list(owners) if namesakes[figures[:2]] > 1 else [])
            name = [self.look.strong(profile.name), *whose]
            rows.append((profile, self._row(name, profile, Anchor(key))))
        rows.sort(key=lambda pair: (self._types.index(pair[0].type_name), pair[0].name.casefold()))
        return self._tables(rows, width, inset, gap=0.9)

    def weapons(self, unit: PlayedUnit) -> Fact:
        return "Weapons", self._listed(
            [
                self.look.strong(times(armed.weapon.count)),
                self.look.plain(
                    armed.weapon.name, self._armoury[_figures(armed.weapon.profiles[0])].key
                ),
                *self._whose(armed),
            ]
            for armed in unit.weapons
        )

    def held(self, label: str, items: Iterable[Held]) -> Fact:
        return label, self._listed(
            [
                self.look.strong(times(item.count) if item.count > 1 else ""),
                self.look.plain(item.name, self.book.key_of(item.rule) if item.rule else ""),
                *self.bracketed(item.holders),
            ]
            for item in {(item.name, item.holders): item for item in items}.values()
        )

    def wargear(self, unit: PlayedUnit) -> list[Fact]:
        return [
            self.held("Wargear", (item for item in unit.wargear if item.rule)),
            self.held("Options", (item for item in unit.wargear if not item.rule)),
        ]

    def prime(self, unit: PlayedUnit) -> Fact:
        link = self.book.key_named(unit.prime)
        return "Prime", [self.look.plain(unit.prime, link)] if unit.prime else []

    def changes(self, unit: PlayedUnit) -> Fact:
        look = self.look
        changes = changes_by_source(line.profile for line in unit.models)
        sources = (
            [
                look.plain(", ".join(change.replace(" ", NO_BREAK) for change in found)),
                *self.bracketed([source] if source else []),
            ]
            for source, found in changes.items()
        )
        return "Changed", joined(sources, look.plain("; "))

    def note(self, unit: PlayedUnit) -> Fact:
        return "Note", [self.look.aside(unit.note)] if unit.note.strip() else []

    def bracketed(self, names: Sequence[str]) -> list[Span]:
        return [self.look.quiet(f" ({', '.join(names)})")] if names else []

    def _whose(self, armed: Armed) -> list[Span]:
        mount = armed.weapon.mount
        said = not mount or mount.casefold() in armed.weapon.name.casefold()
        mount = mount.replace("(", "").replace(")", "")
        return self.bracketed([*([] if said else [mount]), *armed.holders])

    def _listed(self, items: Iterable[Sequence[Span]]) -> list[Span]:
        return joined(items, self.look.plain(", "))

    def _tables(
        self, rows: _Rows, width: float, inset: float, gap: float = 0.35, models: bool = False
    ) -> list[Strip]:
        alike: dict[tuple[str, ...], list[ProfileRow]] = {}
        for profile, each in rows:
            alike.setdefault((profile.type_name, *(s.name for s in profile.stats)), []).append(each)
        strips: list[Strip] = []
        for (type_name, *_), same in alike.items():
            title, shape = ("Model", MODELS) if models else (type_name, WEAPONS)
            table = profile_table(self.look, title, same, shape, width, inset)
            strips += spaced(table, self.look.em(gap) if strips else 0)
        return strips

    def _model_row(self, line: ModelLine, typed: bool) -> ProfileRow:
        name = (times(line.count) if line.count else "") + line.name
        each = self._row([self.look.strong(name)], line.profile)
        if typed:
            each.words.setdefault("Type", self._type_line(line.types))
        return each

    def _type_line(self, types: Sequence[RuleView]) -> list[Span]:
        def named(rules: Iterable[RuleView]) -> list[Span]:
            return self._listed([self.look.plain(r.name, self.book.key_of(r))] for r in rules)

        main = named(rule for rule in types if rule.kind == TYPE)
        subs = named(rule for rule in types if rule.kind != TYPE)
        return [*main, self.look.plain(" ("), *subs, self.look.plain(")")] if subs else main

    def _row(
        self, name: list[Span], profile: ProfileView, anchor: Anchor | None = None
    ) -> ProfileRow:
        figures = [s for s in profile.stats if (profile.type_name, s.name) not in self._wordy]
        words = {s.name: self._linked(s.value, profile) for s in profile.stats if s not in figures}
        return ProfileRow(name, figures, words, anchor)

    def _linked(self, value: str, profile: ProfileView) -> list[Span]:
        if is_blank(value):
            return [self.look.plain("–")]
        keys = {rule.name: self.book.key_of(rule) for rule in profile.rules}
        return self._listed(
            [
                self.look.plain(
                    name.replace(" (", f"{NO_BREAK}("), keys.get(name) or self.book.key_named(name)
                )
            ]
            for name in _SEPARATOR.split(value.strip())
        )
