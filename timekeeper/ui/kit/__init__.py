"""Widgets, forms, theme and painters. Nothing here knows a feature."""
