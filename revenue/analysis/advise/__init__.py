"""What to build, buy, pay, merge and found; see docs/advice.md."""
