"""Atomic writes, per-user folders and reading within size limits."""
