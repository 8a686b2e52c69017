"""The search for the best lays and tokens over several turns; see docs/advice.md."""
