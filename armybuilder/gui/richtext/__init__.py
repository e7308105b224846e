"""Rules and profiles as rich text, with links that explain themselves."""
