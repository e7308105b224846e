"""Rules, profiles and datasheets as simple HTML, whose classes the window styles."""
