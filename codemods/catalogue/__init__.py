"""What we know of providers."""
