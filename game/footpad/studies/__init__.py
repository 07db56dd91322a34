"""Many seeded runs, and what they add up to."""
