"""The export dialog, and the recap for a chat."""
