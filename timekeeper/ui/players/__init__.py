"""The window for the players."""
