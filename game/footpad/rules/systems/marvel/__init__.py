"""Rules for the Marvel Universe RPG, which read a creature's `[murpg]`."""
