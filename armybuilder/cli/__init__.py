"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

# Known without importing Typer, to tell a command from a list of the same name.
COMMANDS = ("check", "diff", "export", "card", "convert", "history", "rule", "odds", "data")
