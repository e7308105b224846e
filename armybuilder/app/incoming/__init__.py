"""What opening a list draws on: its kind, its data, and how its prices have moved."""
