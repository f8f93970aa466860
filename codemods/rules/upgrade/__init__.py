"""Code that a provider's version refuses or deprecates, and the move to a newer one."""
