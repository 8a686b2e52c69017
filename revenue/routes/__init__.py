"""Runs: reading, checking and finding the best one."""
