"""Lists in and out as text: the paste and Share dialogs."""
