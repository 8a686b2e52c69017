"""Which tiles and tokens earn the most over several turns; see docs/advice.md."""
