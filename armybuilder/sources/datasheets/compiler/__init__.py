"""Turns validated datasheets into the engine's general model, reporting every unknown name."""
