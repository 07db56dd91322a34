"""The scenes that play a finished run back: a replay, and two rulesets side by side."""
