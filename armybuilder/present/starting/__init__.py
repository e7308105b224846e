"""What is shown before a list is open: the library, and the choices for a new one."""
