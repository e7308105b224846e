"""From files to a Catalogue, with every mistake found on the way. Importing it loads pydantic."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.files.errors import InputError
from armybuilder.sources.datasheets.compiler.assembly import assemble
from armybuilder.sources.datasheets.gathering import gather
from armybuilder.sources.datasheets.schema.tables import TablesFile
from armybuilder.sources.datasheets.schema.units import UnitFile


def build(
    layers: Sequence[Mapping[str, bytes]], data_hash: str
) -> tuple[Catalogue | None, list[InputError]]:
    gathered = gather(layers)
    catalogue = None
    try:
        if gathered.army:
            catalogue = assemble(gathered, *gathered.army, data_hash)
        elif not gathered.mistakes:
            gathered.mistakes.append(InputError("no file has an [army] table"))
    except RecursionError:
        gathered.mistakes.append(InputError("its rules or bundles are nested too deeply"))
    # What many units share is compiled for each of them, but is one mistake.
    mistakes = list({str(mistake): mistake for mistake in gathered.mistakes}.values())
    return None if mistakes else catalogue, mistakes


def json_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Army Builder datasheet",
        **TypeAdapter(UnitFile | TablesFile).json_schema(),
    }
