"""The window. Importing this package does not import Qt."""

APP_NAME = "Army Builder"
