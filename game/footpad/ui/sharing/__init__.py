"""What leaves Footpad for a table or a friend: exported levels, and replays as web pages."""
