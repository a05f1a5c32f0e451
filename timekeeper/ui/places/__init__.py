"""Where the party is: finding a place, its card, and the editor of places and Bad Stuff tables."""
