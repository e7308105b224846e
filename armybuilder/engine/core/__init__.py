"""The evaluated tree: scopes, queries, gates and effects."""
