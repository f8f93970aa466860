"""A change deletes or replaces something that holds data."""
