"""The journal, its search, and the dialogs for notes and sessions."""
