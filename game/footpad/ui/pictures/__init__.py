"""Pictures, GIFs and a view-only window, for scripts and the command line."""
