"""Dragging a grid into place over a picture."""
