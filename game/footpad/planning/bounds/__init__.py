"""What no ghost plan can beat, worked out from a few sentries at a time."""
