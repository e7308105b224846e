"""Lists of painted rows that update in place, keeping their focus and scroll position."""
