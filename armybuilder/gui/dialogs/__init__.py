"""Small dialogs. Each is handed what it shows, and says what was chosen."""
