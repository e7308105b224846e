"""Exact odds for shooting."""
