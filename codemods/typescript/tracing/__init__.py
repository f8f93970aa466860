"""Reads a program as it would run, without running it: through calls, loops and properties."""
