"""Lights, timers and countdowns."""
