"""The session calendar as a file: one digest, and one module for each format."""
