"""Gathers the rules and weapons of the files that some factions reach."""

from collections.abc import Iterable

from armybuilder.catalogue.glossary import Glossary, Weapon
from armybuilder.catalogue.info import Profile, Rule, Use
from armybuilder.sources.community.documents import PROFILE, RULE, Document
from armybuilder.sources.community.reader import Reader


def gather_glossary(readers: Iterable[Reader]) -> Glossary:
    seen: set[Document] = set()
    rules: list[Rule] = []
    weapons: dict[tuple[str, tuple[str, ...]], Profile] = {}
    for reader in readers:
        for document in (document for document in reader.documents if document not in seen):
            seen.add(document)
            written = map(reader.info.rule, document.all(RULE))
            rules += (rule for rule in written if not reader.conventions.is_bookkeeping(rule.name))
            for element in document.all(PROFILE):
                profile = reader.info.profile([element])
                if profile.reads_as:
                    rules.append(profile.reads_as)
                elif profile.type.use is Use.WEAPON:
                    weapons.setdefault((profile.name, profile.values), profile)
    # The data names the modes of one weapon "Missile launcher - Frag", "Missile launcher - Krak".
    modes: dict[str, list[Profile]] = {}
    for profile in weapons.values():
        modes.setdefault(profile.name.partition(" - ")[0].strip(), []).append(profile)
    return Glossary(
        [rule for rule in rules if rule.text],
        (
            Weapon(name, tuple(profiles), tuple({p.name: None for p in profiles if p.name != name}))
            for name, profiles in modes.items()
        ),
    )
