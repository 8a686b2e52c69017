"""A game written down at the start of a round, and the state that follows from it."""
