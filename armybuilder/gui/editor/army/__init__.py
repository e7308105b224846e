"""The army, drawn as its detachments and their slots."""
