"""Finds the data that a text list is for, since text does not name it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from armybuilder.app.converting import convert_list, is_bridged_to
from armybuilder.app.game_data import bundled_data, data_sets, load_data
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.files.errors import InputError
from armybuilder.formats.text.dialects import Source, split
from armybuilder.formats.text.header import FACTION
from armybuilder.formats.text.reading import Draft, read_draft

PASTED_NAME = "Pasted list"


def draft_of(text: str, data: Catalogue | None = None, name: str = PASTED_NAME) -> Draft:
    """On the first data that leaves no doubt, else on that which leaves the fewest."""
    source = split(text)
    if data and (converted := _converted(source, data, name)):
        return converted
    drafts, failures = list[Draft](), list[InputError]()
    for catalogue in [data] if data else _candidates():
        try:
            drafts.append(read_draft(source, catalogue, name))
        except InputError as failure:
            failures.append(failure)
            continue
        if drafts[-1].is_of_this_data:
            break
    if not drafts:
        raise failures[0]
    return min(drafts, key=lambda draft: (not draft.is_of_this_data, len(draft.doubts)))


def _converted(source: Source, data: Catalogue, name: str) -> Draft | None:
    """A typed Militia list is most likely in our names, which the bridge knows how to match."""
    names_faction = source.exported or any(line.key == FACTION for line in source.lines)
    if names_faction or not is_bridged_to(data):
        return None
    with suppress(InputError):
        if not (draft := read_draft(source, bundled_data(), name)).doubts:
            report, losses = convert_list(draft.report, data)
            return replace(draft, report=report, losses=losses, lines={})
    return None


def _candidates() -> Iterator[Catalogue]:
    yield bundled_data()
    for each in data_sets().installed():
        yield load_data(each.path)
