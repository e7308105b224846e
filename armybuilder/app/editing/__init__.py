"""An open list with its selection, and what the player can do to that."""
