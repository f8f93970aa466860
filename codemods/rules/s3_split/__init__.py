"""Inline S3 bucket settings are deprecated."""
