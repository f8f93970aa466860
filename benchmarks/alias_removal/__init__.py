"""Takes the aliases that a file gained out of it, as if its authors had forgotten them."""
