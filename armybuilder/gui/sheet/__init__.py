"""The datasheet pane: a unit as it will be played, with its options in place."""
