"""What every rule system is written against: situations, effects, memory and odds."""
