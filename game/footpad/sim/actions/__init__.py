"""The ruleset's actions on the map, and their effects."""
