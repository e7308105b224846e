"""The datasheet format. These models are also the source of its JSON Schema."""
