"""The start screen: the player's lists, the examples, the bin, and starting a new list."""
