"""A list as text to post or send."""
