"""An event's rules with the data that they choose, and an organiser's entries under them."""
