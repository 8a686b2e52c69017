"""The core's source. Only the compiler imports it; docs/algorithm.md explains it."""
