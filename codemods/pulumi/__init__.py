"""Pulumi programs in Python, as resources and their options."""
