"""What a brain implements, is told and may ask for."""
