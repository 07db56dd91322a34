"""Fresh levels from a seed."""
