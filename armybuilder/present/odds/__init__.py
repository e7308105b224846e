"""What is shown of the odds: a grid, one cell, a whole round, and a match-up."""
