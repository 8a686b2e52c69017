"""One module for each kind of decision that a game can wait for."""
