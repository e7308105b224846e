"""The print dialog: a live preview, its options, Save as PDF and Print."""
