"""Ruleset files, and the questions put to a ruleset with no map."""
