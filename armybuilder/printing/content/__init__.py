"""What a Report has to say on paper, with repeats merged. Knows nothing of pages."""
