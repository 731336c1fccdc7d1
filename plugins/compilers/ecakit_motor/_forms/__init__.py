"""Reading a MURML form for one body: from symbols and constraints to a score of values in time."""
