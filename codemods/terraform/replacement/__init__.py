"""What happens when a resource is replaced, with and without `create_before_destroy`."""
