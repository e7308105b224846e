"""What both clients do: find a list's data, open, edit with undo, check a batch, export."""
