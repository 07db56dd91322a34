"""Plans with tricks in them. Each trick starts a new future for the sentries, and the sweep walks in it."""
