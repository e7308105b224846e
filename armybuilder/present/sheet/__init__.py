"""The datasheet that the player edits, as lines."""
