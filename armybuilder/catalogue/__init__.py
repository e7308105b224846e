"""What may be taken."""
