"""What every screen is made with: colours, fonts, widgets, key bindings, sounds and background jobs."""
