"""Timekeeper: an offline time tracker for tabletop game masters."""
