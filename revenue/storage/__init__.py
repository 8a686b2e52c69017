"""Bytes to JSON, a file's kind, and the one rule for writing (docs/files.md)."""
