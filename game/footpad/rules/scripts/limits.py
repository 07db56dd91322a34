"""How far a script may go. Work is counted in steps, so every machine refuses the same scripts."""

CHARACTERS = 10_000
FILE_CHARACTERS = 50_000
RESOLVERS = 20
DEPTH = 60
NAMES = 100
NUMBER = 1_000_000_000
TEXT = 300
LIST = 100
REPEATS = 1_000
EFFECTS = 50
ROUNDS = 1_000
STATES = 50_000
STEPS = 1_500_000
DIGITS = 1_000
"""In the number of ways that a script's dice can fall."""
