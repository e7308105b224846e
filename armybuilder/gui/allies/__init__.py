"""Choosing a faction, and adding one to a list as allies."""
