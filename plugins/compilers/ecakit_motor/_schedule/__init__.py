"""Finding the time of every sync point in a block."""
