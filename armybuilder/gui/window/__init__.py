"""The main window: its tabs and menus, and opening, saving and exporting lists."""
