"""Writing Python: edits that look like their neighbours and wrap as `ruff format` does."""
