"""What a theme is made of. Widgets ask `gui.theme` for the one in force."""
