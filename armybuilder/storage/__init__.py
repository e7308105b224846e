"""Recovery, history, installed data and settings."""
