"""What the app keeps for the player: lists, recovery, history, installed data and settings."""
