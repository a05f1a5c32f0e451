"""The compact strip."""
