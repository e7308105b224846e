"""A unit's models and weapons as tables of final values. The columns come from the data."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from armybuilder.catalogue.info import SUB_TYPE, TRAIT, TYPE
from armybuilder.engine import ModelView, ProfileView, Stat, WeaponView
from armybuilder.odds.modifiers import final_headings, worked_in
from armybuilder.present.gear import is_blank
from armybuilder.present.play.rules import RuleBook
from armybuilder.present.play.runs import Run, Runs, Tone, bracketed, joined, quiet, strong, times
from armybuilder.present.units import ModelLine, PlayedUnit, bearers, stats_of
from armybuilder.sources.community.kinds import names_rules

_LONGEST_FIGURE = 24  # Among ranges in inches, "Template (Hellstorm)" is one too.
# Commas that are not inside brackets, as those of "Hatred (Infantry, Cavalry)" are.
_SEPARATOR = re.compile(r",\s+(?![^()]*\))")
_TYPE_NAME = re.compile(r"([^(),\s][^(),]*?)(?=\s*(?:[(),]|$))")


class Figure(NamedTuple):
    text: str
    changed: bool = False


class Row(NamedTuple):
    name: Runs
    figures: tuple[Figure, ...]
    words: Runs  # A model's type, or a weapon's rules and traits.


class Table(NamedTuple):
    title: str
    headings: tuple[str, ...]
    words_heading: str
    rows: tuple[Row, ...]


class _Carried(NamedTuple):
    name: str
    mount: str
    profiles: tuple[ProfileView, ...]


def model_tables(unit: PlayedUnit, book: RuleBook) -> tuple[Table, ...]:
    rows = ((line.profile, _model_name(line), _types(line, book)) for line in unit.models)
    return tuple(table._replace(title="Model", words_heading="Type") for table in _tables(rows))


def weapon_tables(unit: PlayedUnit, book: RuleBook) -> tuple[Table, ...]:
    """A melee weapon has a row for each set of values that it is wielded at."""
    view = unit.view
    counts: Counter[_Carried] = Counter()
    models: dict[_Carried, list[ModelView]] = {}
    commonest = max(view.models, key=lambda model: model.count, default=None)
    for model in (None, *view.models):
        stats = stats_of(view, model or commonest)
        for weapon in model.weapons if model else view.loose_weapons:
            carried = _Carried(weapon.name, weapon.mount, _wielded(weapon, stats))
            counts[carried] += weapon.count * (model.count if model else 1)
            models.setdefault(carried, []).extend([model] if model else [])
    rows = [
        (profile, _weapon_name(carried, profile, count, holders), _rules(profile, book))
        for carried, count in counts.items()
        for holders in [bearers(view, models[carried])]
        for profile in carried.profiles
    ]
    return tuple(sorted(_tables(rows), key=lambda table: "melee" in table.title.casefold()))


def _wielded(weapon: WeaponView, stats: Mapping[str, str]) -> tuple[ProfileView, ...]:
    def final(profile: ProfileView) -> ProfileView:
        written = profile.by_heading
        values, headings = worked_in(written, stats), final_headings(written, stats)
        worked = (
            Stat(headings[s.name], values[s.name], values[s.name]) if s.name in headings else s
            for s in profile.stats
        )
        return replace(profile, stats=tuple(worked), source="")

    return tuple(map(final, weapon.profiles))


def _tables(rows: Iterable[tuple[ProfileView, Runs, Runs]]) -> Iterator[Table]:
    alike: dict[tuple[str, ...], list[Row]] = {}
    for profile, name, words in rows:
        shown = [stat for stat in profile.stats if not _is_wordy(stat)]
        figures = tuple(Figure("–" if is_blank(s.value) else s.value, s.changed) for s in shown)
        shape = (profile.type_name, *(stat.name for stat in shown))
        alike.setdefault(shape, []).append(Row(name, figures, words))
    for (title, *headings), same in alike.items():
        yield Table(title.capitalize(), tuple(headings), "Rules and traits", tuple(same))


def _is_wordy(stat: Stat) -> bool:
    return names_rules(stat.name) or len(stat.value) > _LONGEST_FIGURE


def _model_name(line: ModelLine) -> Runs:
    return (strong((times(line.count) if line.count else "") + line.name),)


def _weapon_name(weapon: _Carried, profile: ProfileView, count: int, who: Sequence[str]) -> Runs:
    within = weapon.name if weapon.name.casefold() not in profile.name.casefold() else ""
    mount = weapon.mount if weapon.mount.casefold() not in profile.name.casefold() else ""
    mount = mount.replace("(", "").replace(")", "")
    return (strong(times(count) + profile.name), *bracketed([within, mount, *who]))


def _types(line: ModelLine, book: RuleBook) -> Runs:
    columns = [s.value for s in line.profile.stats if _is_wordy(s) and not is_blank(s.value)]
    if not columns:
        main = ", ".join(rule.name for rule in line.types if rule.kind == TYPE)
        subs = ", ".join(rule.name for rule in line.types if rule.kind != TYPE)
        columns = [f"{main} ({subs})".strip() if subs else main]
    pieces = enumerate(_TYPE_NAME.split(" · ".join(columns)))
    runs = (Run(t, key=book.key_named(t, TYPE, SUB_TYPE) if n % 2 else "") for n, t in pieces)
    return tuple(run for run in runs if run.text)


def _rules(profile: ProfileView, book: RuleBook) -> Runs:
    """A trait that is only a label is still named, since an enemy's rule may ask for it."""
    known = {rule.name: book.key_of(rule) for rule in profile.rules}
    named = []
    for stat in (s for s in profile.stats if _is_wordy(s) and not is_blank(s.value)):
        is_trait = stat.name.casefold().startswith(TRAIT)
        for name in _SEPARATOR.split(stat.value.strip()):
            key = known.get(name) or book.key_named(f"{name} {TRAIT}" if is_trait else name)
            text = name.replace(" (", "\N{NO-BREAK SPACE}(")
            named.append([quiet(text) if is_trait and not key else Run(text, Tone.PLAIN, key)])
    return joined(named)
