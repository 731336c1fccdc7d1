"""Planning in the space of the hand: from places and directions to the controls of an arm."""
