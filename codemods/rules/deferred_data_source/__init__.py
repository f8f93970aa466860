"""A data source that waits for apply shows a false change."""
