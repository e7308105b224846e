"""Headings, tables and rule texts that the layouts share, at any width."""
