"""Adding units, detachments and allies."""
