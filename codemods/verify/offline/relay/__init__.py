"""Stands between the engine and its providers, and passes on only the calls that need no cloud."""
