"""Checking that a window can open, opening it, and surviving unexpected errors."""
