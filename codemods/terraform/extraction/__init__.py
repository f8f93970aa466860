"""Moves inline arguments of a resource into a resource of their own, as a catalogue shape says."""
