"""Feeds the calculator from a Report: a unit's weapons, its choices, and units as targets."""
