"""The two ways to make a Catalogue: our datasheets and community data."""
