"""Reads an event's text, finds the data that decides, and compiles the one with the other."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from armybuilder.app.data.game_data import data_sets, load_data
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.event import Event
from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.files.reading import decode_text, read_bytes
from armybuilder.sources.datasheets.loading import load_with_house_rules
from armybuilder.sources.events.compiling import compile_event
from armybuilder.sources.events.schema import DataTable, EventFile, parse_event
from armybuilder.sources.linking.joining import is_ours, is_theirs, link
from armybuilder.storage.datasets.installed import DataSet
from armybuilder.storage.history import History
from armybuilder.storage.saving import save_list

_NO_SUCH_HASH = "not installed"


@dataclass(frozen=True, eq=False)
class Rules:
    event: Event
    file: EventFile
    ours: Catalogue  # The bundled datasheets, with the event's house rules and nobody else's.
    theirs: Catalogue | None  # The set that was given or that it names, else the newest.
    is_pinned: bool  # Rather than the newest.

    @property
    def catalogues(self) -> tuple[Catalogue, ...]:
        return (self.ours, self.theirs) if self.theirs else (self.ours,)

    @property
    def data(self) -> Catalogue:
        """What an organiser judges every entry on."""
        if self.theirs and is_theirs(self.theirs.info.id) and is_ours(self.ours.info.id):
            return link(self.ours, self.theirs)
        return self.theirs or self.ours

    @property
    def for_one_list(self) -> object:
        """All that a single list's verdict depends on."""
        alone = self.file.model_copy(update={"teams": [], "team_size": 1})
        return alone, [each.info.hash for each in self.catalogues]

    def knowing(self, catalogue: Catalogue) -> Event:
        """For a list on another set, whose names count too."""
        if not self.event.mistakes or {*catalogue.sources} <= {*self.catalogues}:
            return self.event
        event = _compiled(self.event.text, (*self.catalogues, *catalogue.sources))
        return replace(event, data_hash=self.event.data_hash)


def read_rules(path: str | os.PathLike[str], data: Catalogue | None = None) -> Rules:
    """Raises InputError, but not for an unknown name: that is among the event's mistakes."""
    try:
        return rules_of(decode_text(read_bytes(path, limits.MAX_TOML_BYTES)), data)
    except InputError as error:
        raise error.in_file(path) from None


def save_event(path: Path, text: str) -> Rules:
    """Whatever it replaces is kept in the history. Raises InputError or WriteError."""
    rules = rules_of(text)
    save_list(path, text.encode(), History())
    return rules


def rules_of(text: str, data: Catalogue | None = None) -> Rules:
    """`data` takes the place of the source that it is of."""
    file = _parsed(text)
    given = data.sources if data else ()
    ours = next((each for each in given if not each.info.community), None)
    ours = ours or load_with_house_rules(tuple(file.house_rules.items()))
    theirs = next((each for each in given if each.info.community), None)
    installed = data_sets().installed()
    pinned = _pinned(file.data, installed)
    newest = next((each for each in installed if is_theirs(each.system_id)), None)
    if theirs is None and (chosen := pinned or newest):
        theirs = load_data(chosen.path)
    event = _compiled(text, (ours, theirs) if theirs else (ours,))
    if file.data.date and not file.data.hash:
        dated = theirs and (pinned or theirs.info.date == file.data.date)
        event = replace(event, data_hash=theirs.info.hash if theirs and dated else _NO_SUCH_HASH)
    return Rules(event, file, ours, theirs, pinned is not None or theirs in given)


def _pinned(wanted: DataTable, installed: Sequence[DataSet]) -> DataSet | None:
    if wanted.hash:
        return next((each for each in installed if each.hash.startswith(wanted.hash.lower())), None)
    return next((each for each in installed if each.date == wanted.date), None)


_parsed = lru_cache(maxsize=8)(parse_event)


@lru_cache(maxsize=8)
def _compiled(text: str, catalogues: tuple[Catalogue, ...]) -> Event:
    return compile_event(text, _parsed(text), catalogues)
