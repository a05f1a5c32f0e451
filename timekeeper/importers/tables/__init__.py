"""Reads Bad Stuff tables as GMs keep them: each format becomes rows, and the rows become tables."""
