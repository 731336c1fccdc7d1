"""Going places, and getting down and up."""
