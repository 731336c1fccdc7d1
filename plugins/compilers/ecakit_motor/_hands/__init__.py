"""Taking, carrying and putting down objects."""
