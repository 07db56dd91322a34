"""Reads and writes levels, creatures, rulesets and replays, and imports other programs' files."""
