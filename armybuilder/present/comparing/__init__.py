"""A list boiled down to its choices, and what differs between two."""
