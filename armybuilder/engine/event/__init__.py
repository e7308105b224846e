"""Holds a list to the limits of the event that it carries."""
