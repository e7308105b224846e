"""Our own datasheets: TOML files, validated by pydantic and compiled to a Catalogue."""

from armybuilder.sources.datasheets.loading import (
    holds_datasheets,
    json_schema,
    lint,
    load_bundled,
    load_datasheets,
)

__all__ = ["holds_datasheets", "json_schema", "lint", "load_bundled", "load_datasheets"]
