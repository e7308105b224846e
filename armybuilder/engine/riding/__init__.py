"""Who rides in what, and who joins whom."""
