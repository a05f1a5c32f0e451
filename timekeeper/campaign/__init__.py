"""A campaign: its state, what can be done to it, its journal and undo."""
