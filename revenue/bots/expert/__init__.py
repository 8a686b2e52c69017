"""A bot that plans its track, and plays each choice about money to the end of the game."""
