"""The saved game of `18eu serve`, and the devices that play in it."""
