"""A widget for each line of a sheet, and the column that keeps them in step with the lines."""
