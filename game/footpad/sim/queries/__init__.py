"""Questions about a game, which leave it as it is."""
