"""The calendar editor."""
