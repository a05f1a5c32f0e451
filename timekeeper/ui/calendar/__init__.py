"""The clock, the month and the dialogs that work on them."""
