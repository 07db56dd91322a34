"""A PDF to run a scene from, at a table."""
