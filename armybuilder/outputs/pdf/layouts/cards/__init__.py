"""Unit cards and rule cards, and the sheets that they are cut from."""
