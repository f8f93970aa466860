"""Moves an argument of a resource into a new one beside it, as a catalogue shape says."""
