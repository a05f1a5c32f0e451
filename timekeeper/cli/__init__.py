"""The `timekeeper` command: the parser, and a module for each thing that it can be asked to do."""
