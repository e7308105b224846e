"""From files to a Catalogue, with every mistake found on the way. Importing it loads pydantic."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from msgspec.structs import replace
from pydantic import TypeAdapter

from armybuilder.catalogue.catalogue import Catalogue, HouseRule
from armybuilder.files.errors import InputError
from armybuilder.sources.datasheets.compiler.assembly import assemble
from armybuilder.sources.datasheets.gathering import Gathered, gather
from armybuilder.sources.datasheets.schema.tables import TablesFile
from armybuilder.sources.datasheets.schema.units import UnitFile
from armybuilder.sources.linking.joining import is_ours


def build(
    layers: Sequence[Mapping[str, bytes]], data_hash: str, changed: Collection[str]
) -> tuple[Catalogue | None, list[InputError]]:
    """`changed` names the files that differ from the bundled ones."""
    gathered = gather(layers)
    catalogue = None
    try:
        if gathered.army:
            catalogue = assemble(gathered, *gathered.army, data_hash)
            info = replace(catalogue.info, house_rules=_house_rules(gathered, changed))
            catalogue = replace(catalogue, info=info) if is_ours(info.id) else catalogue
        elif not gathered.mistakes:
            gathered.mistakes.append(InputError("no file has an [army] table"))
    except RecursionError:
        gathered.mistakes.append(InputError("its rules or bundles are nested too deeply"))
    # What many units share is compiled for each of them, but is one mistake.
    mistakes = list({str(mistake): mistake for mistake in gathered.mistakes}.values())
    return None if mistakes else catalogue, mistakes


def _house_rules(gathered: Gathered, changed: Collection[str]) -> tuple[HouseRule, ...]:
    units = {place.file: HouseRule(unit.name, unit.id) for unit, place in gathered.units.values()}
    return tuple(units.get(file) or HouseRule(PurePath(file).name) for file in sorted(changed))


def json_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Army Builder datasheet",
        **TypeAdapter(UnitFile | TablesFile).json_schema(),
    }
