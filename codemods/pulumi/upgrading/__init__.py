"""Finds what the catalogue's upgrade rows are about in a program, and cures it."""
