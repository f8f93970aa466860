"""What `tf-data-source-locals` works out."""
