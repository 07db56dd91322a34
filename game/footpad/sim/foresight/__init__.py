"""Looking ahead by branching the dice: the ways that a move can go, and the exact chance of a plan."""
