"""Finds the broken rules of an evaluated tree, and words them."""
