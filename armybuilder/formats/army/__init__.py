"""The .army file: versioned JSON that reads well in a diff."""
