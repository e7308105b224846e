"""What clients show, worked out on demand from an evaluated tree."""
