"""The part of a game that changes, and its source of chance."""
