"""The options that change a level, a ruleset or a creature as it is loaded."""
