"""A list held against the models that the player owns."""
