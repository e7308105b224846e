"""What a sheet says, line by line. No widgets here: `rows` draws the lines."""
