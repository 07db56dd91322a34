"""Rules for old-school games, which read a creature's `[osr]`."""
