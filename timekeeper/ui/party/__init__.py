"""The party: who is at work on what, its supplies, and the dialogs for both."""
