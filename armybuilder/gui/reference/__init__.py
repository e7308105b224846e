"""A browser of every rule, weapon and datasheet in the data."""
