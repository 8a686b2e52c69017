"""The rules engine: a whole game of 18EU. Numbers throughout cite docs/rules.md."""
