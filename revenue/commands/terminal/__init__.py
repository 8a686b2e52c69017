"""A game on a terminal: what it looks like, and the dialogue of `18eu play`."""
