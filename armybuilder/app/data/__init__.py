"""Finds and loads game data: for a list, for its allies, and for targets."""
