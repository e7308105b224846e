"""What the Reference lists, and the page of each entry."""
