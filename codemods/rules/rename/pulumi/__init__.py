"""The alias that keeps each resource whose URN changed."""
