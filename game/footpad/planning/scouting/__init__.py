"""A quick search for one good route, on levels with too many doors and too much loot to sweep."""
