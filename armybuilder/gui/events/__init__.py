"""An organiser's page for an event, and the form that writes its rules."""
