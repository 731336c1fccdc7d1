"""What characters do by themselves, while they wait and listen."""
