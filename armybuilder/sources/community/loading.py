"""Makes a Catalogue of a folder, a zip or a file of community data."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from armybuilder.catalogue.catalogue import Catalogue, DataInfo, Faction
from armybuilder.catalogue.definitions import Entry, Group
from armybuilder.catalogue.glossary import Glossary
from armybuilder.files.errors import InputError
from armybuilder.files.folders import bundled_folder
from armybuilder.files.trees import content_hash, read_tree
from armybuilder.sources.community.costs import points_among, read_cost_types
from armybuilder.sources.community.documents import ENTRY, GROUP, LINK, Document, may_be_data
from armybuilder.sources.community.entries import EntryReader, name_order
from armybuilder.sources.community.errata import load_conventions
from armybuilder.sources.community.forces import Categories, ForceReader
from armybuilder.sources.community.glossary import gather_glossary
from armybuilder.sources.community.library import Library
from armybuilder.sources.community.names import names_in
from armybuilder.sources.community.reader import Reader
from armybuilder.sources.community.survey import survey

# The same as for an installed set, so that both have the same hash.
_ENDINGS = (".gst", ".cat", ".gstz", ".catz", ".json", ".toml")


class _GrowingCatalogue(Catalogue, frozen=True):
    @property
    def glossary(self) -> Glossary:
        """It takes in each faction as that is opened, so it is not kept here."""
        return self.make_glossary()


def holds_community_data(path: str | os.PathLike[str]) -> bool:
    """Raises InputError if the path cannot be read at all."""
    return any(may_be_data(name, data) for name, data in read_tree(path, _ENDINGS).items())


def lint_community(path: str | os.PathLike[str]) -> list[str]:
    """Every fault that loading would survive. A Catalogue warns only of those that a list meets."""
    return list(survey(_library_of(read_tree(path, _ENDINGS), path)))


def load_community(path: str | os.PathLike[str], errata_folder: Path | None = None) -> Catalogue:
    files = read_tree(path, _ENDINGS)
    library = _library_of(files, path)
    system, folder = library.system, errata_folder or bundled_folder("datasheets") / "community"
    # lxml needs no interpreter, so another core works while it parses the game system.
    with ThreadPoolExecutor(1) as pool:
        hashing = pool.submit(content_hash, files)
        reading = pool.submit(load_conventions, folder, system.id)
        assert system.root
    conventions = reading.result()
    library.added_ids = conventions.added_ids
    # Authors start a name with spaces to put it first.
    documents = sorted(library.catalogues.values(), key=lambda d: name_order(d.header.text("name")))
    readers = [Reader(library, document, conventions) for document in documents or [system]]
    cost_types = read_cost_types(library)
    if system.fault:
        raise _located(system.fault, path)
    used: dict[Reader, None] = {}
    gather = cache(gather_glossary)
    return _GrowingCatalogue(
        info=_info_of(system, hashing.result()),
        cost_types=cost_types,
        points=points_among(cost_types.values()),
        factions={reader.document.id: _faction(reader, used.setdefault) for reader in readers},
        name_of=library.name_of,
        make_glossary=lambda: gather(tuple(used or readers)),
        warnings=library.warnings,
        make_names=lambda: names_in(library, readers[0].shown),
    )


def _library_of(files: Mapping[str, bytes], path: str | os.PathLike[str]) -> Library:
    try:
        return Library(files)
    except InputError as error:
        raise _located(error, path) from None


def _info_of(system: Document, data_hash: str) -> DataInfo:
    return DataInfo(
        system.id,
        system.name,
        data_hash,
        system.header.text("revision"),
        f"From the community's data for {system.name}.",
        community=True,
    )


def _located(error: InputError, path: str | os.PathLike[str]) -> InputError:
    alone = error.file in (None, Path(path).name)
    return error.in_file(path if alone else Path(path) / str(error.file))


def _faction(reader: Reader, note_use: Callable[[Reader], None]) -> Faction:
    document = reader.document

    def roots() -> list[Entry | Group]:
        note_use(reader)
        _name_what_is_missing(reader)
        return EntryReader(reader).roots()

    return Faction(
        id=document.id,
        name=document.name,
        playable=not document.header.flag("library"),
        mends_lists=True,
        hides_options=True,
        has_roster_ids=True,
        wording=reader.conventions.wording,
        revision=document.header.text("revision"),
        categories_by_id=Categories(reader),
        make_members=roots,
        make_forces=ForceReader(reader).top,
        make_info=lambda: reader.info.within(*(each.root for each in reader.documents)),
        make_publications=lambda: reader.publications,
        make_missing=lambda: reader.library.missing_for(document),
        make_damage=lambda: [str(each.fault) for each in reader.documents if each.fault],
    )


def _name_what_is_missing(reader: Reader) -> None:
    """Says at once all that a missing library takes away, rather than unit by unit."""
    library, document = reader.library, reader.document
    wanted = document.root.of_parts("targetId", "catalogueLinks")
    if not all(target in library.catalogues for target in wanted):
        for link in document.all(LINK):
            reader.target((ENTRY, GROUP), link)
