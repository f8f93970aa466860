"""Replacing a resource that is in use hangs or fails."""
