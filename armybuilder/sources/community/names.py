"""The names in a set's files, read without building a faction."""

from collections.abc import Callable, Iterator

from armybuilder.catalogue.event import Sort, after_dash, before_dash, typed
from armybuilder.catalogue.glossary import split_value
from armybuilder.catalogue.queries import UPGRADE
from armybuilder.sources.community.documents import CATEGORY, ENTRY, FORCE, LINK, PROFILE, RULE
from armybuilder.sources.community.library import Library


def names_in(library: Library, shown: Callable[[str], str]) -> Iterator[tuple[str, Sort]]:
    """As the window shows them, and as the files write them."""
    for name, sort in dict.fromkeys(_written(library)):
        if sort in (Sort.UNIT, Sort.OPTION, Sort.DETACHMENT):
            yield shown(name.strip()), sort
        yield name, sort


def _written(library: Library) -> Iterator[tuple[str, Sort]]:
    documents = (library.system, *library.catalogues.values())
    entries = {each.id: each for document in documents for each in document.all(ENTRY)}
    categories = {each.id: each for document in documents for each in document.all(CATEGORY)}
    for document in documents:
        for root in document.root.parts("selectionEntries", "entryLinks"):
            entry = entries.get(root.text("targetId"), root)
            if entry.text("type") != UPGRADE:
                yield from ((each.text("name"), Sort.UNIT) for each in (entry, root))
                for link in (*root.parts("categoryLinks"), *entry.parts("categoryLinks")):
                    if link.flag("primary") and (role := categories.get(link.text("targetId"))):
                        yield before_dash(role.text("name")), Sort.ROLE
        for force in document.all(FORCE):
            name = force.text("name")
            yield from ((after_dash(name), Sort.DETACHMENT), (name, Sort.DETACHMENT))
        links = (link for link in document.all(LINK) if link.text("targetId") in entries)
        yield from ((each.text("name"), Sort.OPTION) for each in (*document.all(ENTRY), *links))
        for name in (rule.text("name") for rule in document.all(RULE)):
            yield typed(name) or (split_value(name)[0], Sort.RULE)
        for name in (category.text("name") for category in document.all(CATEGORY)):
            yield typed(name) or (name, Sort.CATEGORY)
        for profile in document.all(PROFILE):
            name = split_value(before_dash(profile.text("name")))[0]
            yield name, Sort.OPTION if "weapon" in profile.text("typeName").lower() else Sort.RULE
