"""The bot that knows the floor plan, and of the sentries only what it has seen."""
