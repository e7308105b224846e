"""An open list to read rather than to edit."""
