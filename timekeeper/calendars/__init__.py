"""Calendar definitions, date arithmetic, moons, seasons and recurring events. No I/O."""
