"""Finds the resources whose URN changed since the base, and the alias that keeps each."""
