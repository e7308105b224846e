"""A unit with all that is needed to play it: its entry in the pack, its card, its phone screen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from armybuilder.catalogue.info import REACTION, TYPE, WARGEAR
from armybuilder.engine import RuleView, UnitView
from armybuilder.present.names import numbered
from armybuilder.present.play.changes import changes_by_source
from armybuilder.present.play.core import STATUS
from armybuilder.present.play.rules import RuleBook, RuleLine, Topic
from armybuilder.present.play.runs import Fact, Run, Runs, Tone, bracketed, joined, stated, times
from armybuilder.present.play.tables import Table, model_tables, weapon_tables
from armybuilder.present.play.tracks import Track, tracks_of
from armybuilder.present.riding import Tie
from armybuilder.present.units import Held, PlayedUnit, played, type_names
from armybuilder.present.wording import counted, dotted, points


@dataclass(frozen=True, slots=True)
class UnitEntry:
    """Two that compare equal play alike, whatever they are called."""

    id: int = field(compare=False)
    key: str = field(compare=False)  # What links to it name.
    label: str = field(compare=False)  # "Infantry Troop #2", or the player's name for it.
    about: str = field(compare=False)  # "Troops · 20 models", after `name` if `label` lacks it.
    name: str
    points: str
    models: tuple[Table, ...]
    weapons: tuple[Table, ...]
    facts: tuple[Fact, ...]  # Whom it is with, its Prime Advantage, wargear and note.
    changes: tuple[Fact, ...]  # Why its stats differ from the datasheet's.
    rules: tuple[RuleLine, ...]  # Its own.
    further_rules: tuple[RuleLine, ...]  # Those of its wargear and weapons.
    type_rules: tuple[RuleLine, ...]
    tracks: tuple[Track, ...]
    statuses: tuple[str, ...]  # Those that it can have.


def unit_entry(
    view: UnitView, number: int | None, key: str, book: RuleBook, ties: Iterable[Tie] = ()
) -> UnitEntry:
    unit = played(view)
    size = counted(unit.model_count, "model") if unit.model_count > 1 else ""
    own, rest = _rule_lines(unit, book)
    of_types = tuple(line for line in rest if book.topic_of(line.key) is Topic.TYPES)
    types = set(type_names(view))
    return UnitEntry(
        view.id,
        key,
        numbered(view.custom_name or unit.name, number),
        dotted(unit.name if view.custom_name else "", unit.role, size),
        unit.name,
        points(unit.points),
        model_tables(unit, book),
        weapon_tables(unit, book),
        stated([*(Fact(tie.label, (Run(tie.text),)) for tie in ties), *_facts(unit, book)]),
        stated([Fact("Changed", _changes(unit))]),
        own,
        tuple(line for line in rest if line not in of_types),
        of_types,
        tuple(tracks_of(unit)),
        tuple(rule.name for rule in book.core.of_kind(STATUS) if types.isdisjoint(rule.spares)),
    )


def _facts(unit: PlayedUnit, book: RuleBook) -> list[Fact]:
    # A name with no text may still be what another rule asks for; "[Allegiance]" is only a gap.
    faction = unit.view.faction
    labels = (
        held
        for held in (*unit.rules, *unit.traits)
        if held.rule and not book.core.twin(held.rule) and not book.prints(held.rule)
        if not held.name.startswith("[") and not faction.endswith(held.name)
    )
    # In the Heresy, a free option with no text only steers the building of the list.
    bought = (h for h in unit.wargear if not h.rule and (h.paid or not book.core.glossary.rules))
    weapons = {weapon.name for weapon in unit.view.weapons}
    options = (held for held in bought if held.name not in weapons)
    prime = book.core.named(unit.prime, "")
    in_play = unit.prime if not prime or prime.printed else ""
    return [
        Fact("Prime", (Run(in_play, key=book.key_named(unit.prime)),)),
        Fact("Wargear", _listed((item for item in unit.wargear if item.rule), book)),
        Fact("Options", _listed(options, book)),
        Fact("Traits", _listed(labels, book)),
        *map(_remark, unit.remarks),
        Fact("Note", (Run(unit.note, Tone.ITALIC),)),
    ]


def _remark(remark: Held) -> Fact:
    label, _, text = remark.name.partition(": ")
    runs = (Run(text or remark.name), *bracketed(remark.holders))
    return Fact(label if text else "Remark", runs)


def _listed(items: Iterable[Held], book: RuleBook) -> Runs:
    return joined(
        (
            Run(times(item.count) if item.count > 1 else ""),
            Run(item.name, key=book.key_of(item.rule) if item.rule else ""),
            *bracketed(item.holders),
        )
        for item in {(item.name, item.holders): item for item in items}.values()
    )


def _changes(unit: PlayedUnit) -> Runs:
    changes = changes_by_source(line.profile for line in unit.models)
    return joined(
        ((Run(", ".join(found)), *bracketed([by])) for by, found in changes.items()), "; "
    )


def _rule_lines(
    unit: PlayedUnit, book: RuleBook
) -> tuple[tuple[RuleLine, ...], tuple[RuleLine, ...]]:
    everything = _without_repeats(book.rules_of(unit.view), book)
    held = [each for each in (*unit.rules, *unit.traits) if each.rule in everything]
    own = []
    for line in book.lines(each.rule for each in held if each.rule):
        holders = [h.holders for h in held if h.rule and book.key_of(h.rule) == line.key]
        names = dict.fromkeys(name for some in holders for name in some) if all(holders) else ()
        own.append(line._replace(holders=tuple(names)))
    rest = (rule for rule in everything if all(book.key_of(rule) != line.key for line in own))
    further = sorted(rest, key=lambda rule: rule.kind == TYPE)
    return tuple(own), tuple(book.lines(further))


def _without_repeats(rules: Sequence[RuleView], book: RuleBook) -> list[RuleView]:
    """Smoke Launchers already say what the Reaction that they bring does."""
    wargear = book.lines(rule for rule in rules if rule.kind == WARGEAR)
    said = {run.key for line in wargear for run in line.text}
    return [rule for rule in rules if rule.kind != REACTION or book.key_of(rule) not in said]
