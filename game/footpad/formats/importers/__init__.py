"""Other programs' maps, read as drafts of a level."""
