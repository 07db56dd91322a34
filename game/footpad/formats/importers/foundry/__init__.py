"""Foundry VTT scenes, as Foundry and Dungeon Alchemist export them."""
