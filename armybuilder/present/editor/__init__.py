"""What the panes of an open list show."""
