"""The command line. A command only parses, calls and prints."""
