"""The part of a game that never changes."""
