"""Writing Python: edits that look like their neighbours, and that ruff lays out."""
