"""The Time Pool panel."""
