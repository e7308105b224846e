"""Takes a Militia list from our datasheets to the community's data, and back."""
