"""What a move means. Each verb plans its move once, for the tick and for previews alike."""
