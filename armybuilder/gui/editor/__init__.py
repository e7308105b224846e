"""One open list: its header, and the Add, Army, detail and Problems panes."""
