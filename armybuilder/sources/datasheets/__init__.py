"""Our own datasheets: TOML files, validated by pydantic and compiled to a Catalogue."""
