"""Evaluation and edits."""
