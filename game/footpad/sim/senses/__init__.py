"""What a creature's senses get of a cell. These are pure functions of the map."""
