"""A plan in words that a game master could read out."""
