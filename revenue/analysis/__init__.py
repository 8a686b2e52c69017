"""Questions that take many solves: audits, advice and benchmarks."""
