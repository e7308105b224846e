"""The entries of the reference, and finding one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.english import folded, upper_first
from armybuilder.catalogue.info import Rule, RuleRef
from armybuilder.engine import rule_view
from armybuilder.present.richtext.links import Link, Target
from armybuilder.present.searching import Findable, sought

CLASSIC = "classic"


@dataclass(frozen=True)
class Entry:
    link: Link
    kind: str
    other_names: tuple[str, ...] = field(default=(), compare=False)
    summary: str = field(default="", compare=False)
    text: str = field(default="", compare=False)

    @property
    def name(self) -> str:
        return self.link.name

    @cached_property
    def words(self) -> Findable:
        return Findable((self.name, *self.other_names), f"{self.summary} {self.text}")


def kind_of(rule: Rule) -> str:
    return "Classic 40k, not Heresy" if rule.kind == CLASSIC else upper_first(rule.kind)


def entries_of(catalogue: Catalogue, faction: Faction | None) -> list[Entry]:
    """Sorted by name. Datasheets are those of one faction, since each is slow to open."""
    # First, as the glossary of community data covers only the factions that have been opened.
    entries = list(_datasheets(faction)) if faction else []
    glossary = catalogue.glossary
    rules = {(rule.title, rule.text): rule for rule in reversed(glossary.rules)}
    entries += [
        Entry(
            Link(Target.RULE, rule.title, rule.id),
            kind_of(rule),
            (rule.name, rule.bare_name, *rule.aliases),
            rule_view(RuleRef(rule)).summary,
            rule.text,
        )
        for rule in rules.values()
    ]
    entries += [Entry(Link(Target.WEAPON, w.name), "Weapon", w.aliases) for w in glossary.weapons]
    return sorted(dict.fromkeys(entries), key=lambda entry: (folded(entry.name), entry.kind))


def named(entries: Sequence[Entry], catalogue: Catalogue, name: str) -> Link | None:
    """What is called just that. "Bulky (3)" keeps its value."""
    wanted = name.strip().casefold()
    if same := next((entry for entry in entries if entry.name.casefold() == wanted), None):
        return same.link
    if refs := catalogue.glossary.find_rules(name):
        return Link(Target.RULE, name, refs[0].rule.id, refs[0].value)
    return next((entry.link for entry in entries if folded(name) in entry.words.names), None)


def search(entries: Sequence[Entry], query: str) -> list[Entry]:
    if not (wanted := sought(query)):
        return list(entries)
    found = [(rank, entry) for entry in entries if (rank := entry.words.rank(wanted))]
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]


def _datasheets(faction: Faction) -> Iterator[Entry]:
    for option in faction.options.values():
        if not option.entry.setting:
            link = Link(Target.DATASHEET, option.entry.name, option.key, faction.id)
            yield Entry(link, "Datasheet", option.entry.aliases)
