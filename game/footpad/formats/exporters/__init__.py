"""Levels as other programs' files."""
