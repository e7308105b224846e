"""Lists as text: `dialects` splits any layout into lines, and one matcher places them."""
