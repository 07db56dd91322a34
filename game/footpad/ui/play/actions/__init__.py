"""Choosing one of the ruleset's actions, and answering the questions that it asks."""
