"""Everything that the GM can do. An action takes a `Change` and returns its name for the Undo menu."""
