"""Reads every file of a set in full, to find ids that lead nowhere and rules that cannot work."""

import re
from collections.abc import Iterator

from armybuilder.catalogue.queries import LIMIT_OF
from armybuilder.sources.community.conditions import MEASURES
from armybuilder.sources.community.elements import as_text
from armybuilder.sources.community.library import Library, a_few_of
from armybuilder.sources.community.modifiers import FIELDS
from armybuilder.sources.community.uncounted import UncountedLimits

_WORDS = FIELDS.union(MEASURES)
_REFERENCES = {
    "targetId": "links, which are left out",
    "childId": "conditions, which count nothing",
    "field": "modifiers, which do nothing, or constraints and conditions, which cannot be run",
    "typeId": "costs and profiles, whose type is unknown",
    "defaultSelectionEntryId": "defaults, which are not chosen",
}
# These attributes also hold words, such as "any" or "name", and no word has a digit.
_ID = re.compile(r"(?:limit::)?(.*\d.*)")


def survey(library: Library) -> Iterator[str]:
    documents = [library.system, *library.catalogues.values()]
    defined = library.ids
    uncounted = UncountedLimits(library)
    for document in documents:
        library.reached_from(document)
    yield from library.warnings
    for document in documents:
        dangling: dict[str, dict[str, None]] = {key: {} for key in _REFERENCES}
        unknown: dict[str, None] = {}
        for element in document.attributes():
            if (field := as_text(element.get("field"))) and field not in _WORDS:
                if not library.may_be_id(field.removeprefix(LIMIT_OF)):
                    unknown[f'"{field}"'] = None
                    continue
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
        if unknown:
            yield (
                f"{document.file}: these fields are not understood, so lists that use them are "
                f"unchecked: {a_few_of(unknown)}."
            )
        for limit, unit in uncounted.in_file(document):
            yield (
                f'{limit.file}: a limit on "{limit.name}" in {unit} can never count as it is '
                "written, since it lacks includeChildSelections."
            )
