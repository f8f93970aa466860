"""Follows a run of a Pulumi program, for the adapter of any language."""
