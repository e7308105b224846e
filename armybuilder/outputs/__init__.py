"""Lays out what `present` gives, on paper or as a page."""
