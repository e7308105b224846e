"""The army as a page: for a phone, and for reading in the window."""
