"""Games of 18xx.games: reading its exports, and writing ours in its format."""
