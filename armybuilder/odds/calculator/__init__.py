"""The shooting sequence as distributions: `odds.shoot` runs the other modules in order."""
