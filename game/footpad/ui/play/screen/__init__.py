"""Draws the play scene from a `PlayView`. It changes nothing in the game."""
