"""Game data that the player has installed."""
