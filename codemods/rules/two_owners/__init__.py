"""Two resources own one setting, and each undoes the other."""
