"""What is prepared between games: house rules, places and Bad Stuff tables."""
