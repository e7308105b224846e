"""Dialogs for the community's data: installing it, converting a list, and checking many lists."""
