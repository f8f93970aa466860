"""How a module differs from its base: which of its instances moved, and where."""
