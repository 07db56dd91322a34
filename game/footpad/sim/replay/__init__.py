"""Recorded runs: playing them back, drawing them and telling them."""
