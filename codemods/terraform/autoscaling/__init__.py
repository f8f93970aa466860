"""What `tf-autoscaled-ignore-changes` works out."""
