"""The moves of a run, and the game after each of them. It needs no window."""
