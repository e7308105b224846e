"""What was taken: a frozen tree with stable ids."""
