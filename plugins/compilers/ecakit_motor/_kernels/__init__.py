"""Pure functions from controls to joint rotations. Each takes any number of rows at once."""
