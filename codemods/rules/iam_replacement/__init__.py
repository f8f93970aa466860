"""Replacing a GCP IAM grant revokes it."""
