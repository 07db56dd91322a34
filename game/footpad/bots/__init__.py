"""Programs that play a level."""
