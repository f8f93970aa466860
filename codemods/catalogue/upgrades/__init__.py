"""What each version of a provider refuses or deprecates, and the cures."""
