"""Plans that do more than walk."""
