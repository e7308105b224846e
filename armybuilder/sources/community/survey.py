"""Reads every file of a set in full, to find all the ids that lead nowhere."""

import re
from collections.abc import Iterator

from armybuilder.sources.community.elements import as_text
from armybuilder.sources.community.library import Library, a_few_of

_REFERENCES = {
    "targetId": "links, which are left out",
    "childId": "conditions, which count nothing",
    "field": "modifiers and constraints, which do nothing",
    "typeId": "costs and profiles, whose type is unknown",
    "defaultSelectionEntryId": "defaults, which are not chosen",
}
# These attributes also hold words, such as "any" or "name", and no word has a digit.
_ID = re.compile(r"(?:limit::)?(.*\d.*)")


def survey(library: Library) -> Iterator[str]:
    documents = [library.system, *library.catalogues.values()]
    defined: set[str] = set()
    for document in documents:
        library.reached_from(document)
        for element in document.attributes():
            written = as_text(element.get("id"))
            defined.add(written)
            if element.get("type") == "exactly":
                defined.update((f"{written}-min", f"{written}-max"))
    yield from library.warnings
    for document in documents:
        dangling: dict[str, dict[str, None]] = {key: {} for key in _REFERENCES}
        for element in document.attributes():
            for key, names in dangling.items():
                written = element.get(key)
                if written is None or written in ("", "none") or as_text(written) in defined:
                    continue
                if (found := _ID.fullmatch(as_text(written))) and found[1] not in defined:
                    name = element.get("childName") or element.get("name") or written
                    names[as_text(name).strip()] = None
        for key, names in dangling.items():
            if names:
                yield (
                    f"{document.file}: no file defines the ids in these {_REFERENCES[key]}: "
                    f"{a_few_of(names)}."
                )
