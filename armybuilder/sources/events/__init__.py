"""An organiser's event file: read, compiled to limits by name, and rewritten by the form."""
