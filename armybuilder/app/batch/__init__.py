"""Many lists at once: their verdicts, a table of those, and one PDF of them all."""
