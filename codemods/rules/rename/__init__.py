"""A rename destroys the live resource."""
