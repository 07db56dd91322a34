"""The array sweep over cells, ticks, doors and loot."""
