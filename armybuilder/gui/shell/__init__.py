"""The window round the pages: tabs, menus, and opening, saving and exporting lists."""
