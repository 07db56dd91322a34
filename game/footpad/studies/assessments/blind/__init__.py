"""The blind sneak: its path, and the exact chance that it goes unnoticed."""
