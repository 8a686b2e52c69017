"""The one place that tells what kind a file is, and opens it."""
