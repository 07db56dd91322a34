"""Planning in another process, so that a window never waits for it."""
