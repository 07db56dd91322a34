"""What sentries notice on each tick: sneaks, and what they leave behind."""
