"""Goes through a game for the choices that cost something. It serves `pinochle review`."""
