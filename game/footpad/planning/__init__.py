"""The best plan through a level, and the best route to a cell."""
