"""The right-hand pane: a datasheet, a detachment, the ledger of unlocks or the overview."""
