"""What may be taken: immutable definitions, whichever source they were read from."""
