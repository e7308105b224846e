"""Joins the two sources. They meet only at a list's top forces, so the engine sees one set."""

from dataclasses import replace
from functools import lru_cache, partial

from msgspec import structs

from armybuilder.catalogue.catalogue import POINTS, Catalogue
from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.info import Rule
from armybuilder.roster.model import Roster
from armybuilder.sources.linking.table import alliance

_MOST_KEPT = 4


class _Linked(Catalogue, frozen=True):
    @property
    def glossary(self) -> Glossary:
        """The community's grows as its factions are opened, so it is not kept here."""
        return self.make_glossary()


def is_ours(data_id: str) -> bool:
    return data_id == alliance().army


def is_theirs(data_id: str) -> bool:
    return data_id == alliance().system


@lru_cache(maxsize=_MOST_KEPT)
def link(host: Catalogue, guest: Catalogue) -> Catalogue:
    """One is ours and the other the community's. The host is the source of the list's own army."""
    from armybuilder.sources.linking.ours import able_to_ally
    from armybuilder.sources.linking.theirs import held_to_terms

    we_host = is_ours(host.info.id)
    ours, theirs = (host, guest) if we_host else (guest, host)
    if theirs.points != alliance().points:
        # Our prices would count for nothing. Apart, what the host lacks is unchecked.
        return host
    our_factions = {key: able_to_ally(each) for key, each in ours.factions.items()}
    summary_for = partial(_our_summary, ours)
    their_factions = {
        key: structs.replace(held_to_terms(each), summary_for=summary_for)
        for key, each in theirs.factions.items()
    }
    cost_types = dict(theirs.cost_types)
    if we_host:
        points_name = ours.cost_types[ours.points].name
        cost_types[theirs.points] = structs.replace(cost_types[theirs.points], name=points_name)
    return _Linked(
        info=host.info,
        linked=(host, guest),
        cost_types=cost_types,
        # Our prices are compiled under the community's id as well as our own.
        points=theirs.points,
        factions=our_factions | their_factions if we_host else their_factions | our_factions,
        name_of=lambda tag: theirs.name_of(tag) or ours.name_of(tag),
        make_glossary=lambda: _glossary(ours.glossary, host.glossary, guest.glossary),
        warnings=host.warnings,
    )


def fitted(roster: Roster, catalogue: Catalogue) -> Roster:
    """The list with its points limit under the catalogue's id, which linking changes."""
    if not is_ours(catalogue.info.id):
        return roster
    same = (POINTS, alliance().points)
    limits = {catalogue.points if cost in same else cost: most for cost, most in roster.limits}
    if limits == dict(roster.limits):
        return roster
    return replace(roster, limits=tuple(sorted(limits.items())))


def _our_summary(ours: Catalogue, rule: Rule) -> str:
    """The community's rules have no summaries, and many are the same as ours."""
    return _summaries(ours.glossary).get(_sameness(rule), "")


@lru_cache(maxsize=_MOST_KEPT)
def _summaries(ours: Glossary) -> dict[tuple[str, str], str]:
    return {_sameness(rule): rule.summary for rule in ours.rules}


def _sameness(rule: Rule) -> tuple[str, str]:
    """Their files do not tell a special rule from wargear or a Prime Advantage."""
    return rule.title.casefold(), rule.kind if rule.kind in alliance().core_kinds else ""


@lru_cache(maxsize=_MOST_KEPT)
def _glossary(ours: Glossary, host: Glossary, guest: Glossary) -> Glossary:
    """A name means our core rule, or else the host's. A unit's own rule is still found by id."""
    core = [rule for rule in ours.rules if rule.kind in alliance().core_kinds]
    rules: dict[Rule, None] = {}
    for layer in (core, host.rules, guest.rules):
        taken = {rule.title.casefold() for rule in rules}
        rules.update((rule, None) for rule in layer if rule.title.casefold() not in taken)
    named = {weapon.name.casefold() for weapon in host.weapons}
    others = (weapon for weapon in guest.weapons if weapon.name.casefold() not in named)
    # Ours keep their order, which is that of play.
    listed = [rule for rule in (*host.rules, *guest.rules) if rule in rules]
    return Glossary(listed, (*host.weapons, *others), unlisted=(*host.rules, *guest.rules))
