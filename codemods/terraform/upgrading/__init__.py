"""Finds what the catalogue's upgrade rows are about, and cures it."""
