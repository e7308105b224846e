"""Army-wide choices, such as allegiance and Provenances, and what changing one would do."""
