"""Choosing, making and changing the creatures of a level."""
