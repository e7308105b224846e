"""Compare, a round of Combat, the match-up and the scatter view."""
