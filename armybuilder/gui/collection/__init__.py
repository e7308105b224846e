"""The models that the player owns."""
