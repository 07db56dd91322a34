"""What sentries and allies do with a tick."""
