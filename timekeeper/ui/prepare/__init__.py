"""How this table plays: house rules and real dice."""
